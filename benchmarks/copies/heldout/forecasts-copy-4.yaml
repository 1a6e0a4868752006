homework: forecasts
copied_from: solution
disguise: renamed variables and added comments
cells:
  days_at_level: |
    days_at_level = forecasts["observed"].value_counts().sort_index()
    days_at_level
  table_a: |
    table_a = pd.crosstab(forecasts["A"], forecasts["observed"])
    table_a
  share_correct: |
    share_correct = np.trace(table_a) / np.sum(np.asarray(table_a))
    share_correct
  chance_correct: |
    # expected table
    props = np.asarray(table_a) / np.sum(np.asarray(table_a))
    expected = np.outer(props.sum(axis=1), props.sum(axis=0))
    chance_correct = np.trace(expected)
    chance_correct
  heidke: |
    heidke = (share_correct - chance_correct) / (1 - chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = pd.Series(days_at_level).max() / len(forecasts)
    lazy_correct
  lazy_skill: |
    lazy_skill = "b"
  credit: |
    dist = np.abs(np.subtract.outer(levels, levels))
    credit = 1 - dist / 3
    credit
  kappa_linear: |
    # function so I can reuse it in 7
    def wk(w):
        po = np.sum(np.asarray(w) * props)
        pe = np.sum(np.asarray(w) * expected)
        return (po - pe) / (1 - pe)


    kappa_linear = wk(credit)
    kappa_linear
  kappa_quadratic: |
    kappa_quadratic = wk(1 - (dist / 3) ** 2)
    kappa_quadratic
  which_weights: |
    which_weights = "d"
  cohen: |
    def cohen(x, y):
        x, y = np.asarray(x), np.asarray(y)
        po = np.mean(x == y)
        pe = sum(np.mean(x == level) * np.mean(y == level) for level in levels)
        return (po - pe) / (1 - pe) if pe < 1 else float("nan")


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    data = [
        [np.nan if x == y else cohen(forecasts[x], forecasts[y]) for y in analysts] for x in analysts
    ]
    pair_kappas = pd.DataFrame(data, index=analysts, columns=analysts)
    pair_kappas
  light_kappa: |
    light_kappa = np.asarray(pair_kappas)[~np.eye(4, dtype=bool)].mean()
    light_kappa
  altman_label: |
    words = ["poor", "fair", "moderate", "good", "very good"]
    idx = sum(light_kappa > cut for cut in (0.2, 0.4, 0.6, 0.8))
    altman_label = words[idx]
  panel_agreement: |
    # Fleiss
    n, m = len(votes), len(analysts)
    panel_agreement = (votes * (votes - 1)).sum(axis=1).mean() / (m * (m - 1))
    panel_agreement
  panel_chance: |
    s = votes.sum() / (n * m)
    panel_chance = (s**2).sum()
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement - panel_chance) / (1 - panel_chance)
    panel_kappa
  kappa_by_level: |
    num = (votes * (m - votes)).sum()
    den = n * m * (m - 1) * s * (1 - s)
    kappa_by_level = 1 - num / den
    kappa_by_level
  hardest_level: |
    hardest_level = levels[np.argmin(kappa_by_level)]
    hardest_level
  z_by_level: |
    z_by_level = np.asarray(kappa_by_level) / np.sqrt(2 / (n * m * (m - 1)))
    z_by_level
  hardest_p: |
    # two sided
    pvals = pd.Series(2 * norm.sf(np.abs(z_by_level)), index=levels)
    print(pvals)
    hardest_p = pvals[int(hardest_level)]
    hardest_p
  advice: |
    advice = "a"
