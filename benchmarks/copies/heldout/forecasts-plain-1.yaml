homework: forecasts
style: short pandas, follows the prompts, no comments
cells:
  days_at_level: |
    days_at_level = forecasts["observed"].value_counts().sort_index()
    days_at_level
  table_a: |
    table_a = pd.crosstab(forecasts["A"], forecasts["observed"])
    table_a
  share_correct: |
    share_correct = (forecasts["A"] == forecasts["observed"]).mean()
    share_correct
  chance_correct: |
    r = forecasts["A"].value_counts(normalize=True).sort_index()
    c = forecasts["observed"].value_counts(normalize=True).sort_index()
    chance_correct = (r * c).sum()
    chance_correct
  heidke: |
    heidke = (share_correct - chance_correct) / (1 - chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = days_at_level.max() / len(forecasts)
    lazy_correct
  lazy_skill: |
    lazy_skill = "b"
  credit: |
    credit = np.array([[1 - abs(i - j) / 3 for j in levels] for i in levels])
    credit
  kappa_linear: |
    p = table_a.values / len(forecasts)
    p_o = (credit * p).sum()
    p_e = (credit * np.outer(r, c)).sum()
    kappa_linear = (p_o - p_e) / (1 - p_e)
    kappa_linear
  kappa_quadratic: |
    credit_q = np.array([[1 - ((i - j) / 3) ** 2 for j in levels] for i in levels])
    p_o_q = (credit_q * p).sum()
    p_e_q = (credit_q * np.outer(r, c)).sum()
    kappa_quadratic = (p_o_q - p_e_q) / (1 - p_e_q)
    kappa_quadratic
  which_weights: |
    which_weights = "d"
  cohen: |
    def cohen(x, y):
        p_o = (x == y).mean()
        p_e = sum((x == level).mean() * (y == level).mean() for level in levels)
        return (p_o - p_e) / (1 - p_e)


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    pair_kappas = pd.DataFrame(np.nan, index=analysts, columns=analysts)
    for a in analysts:
        for b in analysts:
            if a != b:
                pair_kappas.loc[a, b] = cohen(forecasts[a], forecasts[b])
    pair_kappas
  light_kappa: |
    light_kappa = pair_kappas.stack().mean()
    light_kappa
  altman_label: |
    altman_label = "moderate"
  panel_agreement: |
    m = 4
    panel_agreement = ((votes * (votes - 1)).sum(axis=1) / (m * (m - 1))).mean()
    panel_agreement
  panel_chance: |
    n = len(votes)
    s = votes.sum() / (n * m)
    panel_chance = (s ** 2).sum()
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement - panel_chance) / (1 - panel_chance)
    panel_kappa
  kappa_by_level: |
    kappa_by_level = 1 - (votes * (m - votes)).sum() / (n * m * (m - 1) * s * (1 - s))
    kappa_by_level
  hardest_level: |
    hardest_level = kappa_by_level.idxmin()
    hardest_level
  z_by_level: |
    se = np.sqrt(2 / (n * m * (m - 1)))
    z_by_level = kappa_by_level / se
    z_by_level
  hardest_p: |
    p_values = 2 * norm.sf(abs(z_by_level))
    print(p_values)
    hardest_p = p_values[hardest_level - 1]
    hardest_p
  advice: |
    advice = "a"
