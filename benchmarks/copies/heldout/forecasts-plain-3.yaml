homework: forecasts
style: likes numpy and named steps
cells:
  days_at_level: |
    days_at_level = forecasts.groupby("observed").size()
    days_at_level
  table_a: |
    table_a = pd.crosstab(forecasts.A, forecasts.observed)
    table_a
  share_correct: |
    n_days = len(forecasts)
    share_correct = np.trace(table_a) / n_days
    share_correct
  chance_correct: |
    r_i = table_a.sum(axis=1) / n_days
    c_j = table_a.sum(axis=0) / n_days
    chance_correct = np.sum(r_i * c_j)
    chance_correct
  heidke: |
    heidke = (share_correct - chance_correct) / (1 - chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = c_j.max()
    lazy_correct
  lazy_skill: |
    lazy_skill = "b"
  credit: |
    credit = pd.DataFrame([[1 - abs(i-j)/3 for j in levels] for i in levels], index=levels, columns=levels)
    credit
  kappa_linear: |
    p_ij = table_a / n_days
    expected = np.outer(r_i, c_j)
    po_lin = (credit * p_ij).sum().sum()
    pe_lin = (credit * expected).sum().sum()
    kappa_linear = (po_lin - pe_lin) / (1 - pe_lin)
    kappa_linear
  kappa_quadratic: |
    quad = 1 - (1 - credit)**2
    po_quad = (quad * p_ij).sum().sum()
    pe_quad = (quad * expected).sum().sum()
    kappa_quadratic = (po_quad - pe_quad) / (1 - pe_quad)
    kappa_quadratic
  which_weights: |
    which_weights = "d"
  cohen: |
    def cohen(x, y):
        tab = pd.crosstab(x, y).reindex(index=levels, columns=levels, fill_value=0)
        tab = tab / len(x)
        po = np.trace(tab)
        pe = np.sum(tab.sum(axis=1) * tab.sum(axis=0))
        return (po - pe) / (1 - pe)


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    pair_kappas = pd.DataFrame(np.nan, index=analysts, columns=analysts)
    for a1 in analysts:
        for a2 in analysts:
            if a1 == a2:
                continue
            pair_kappas.loc[a1, a2] = cohen(forecasts[a1], forecasts[a2])
    pair_kappas
  light_kappa: |
    light_kappa = np.nanmean(pair_kappas)
    light_kappa
  altman_label: |
    altman_label = "moderate"
  panel_agreement: |
    n, m = len(votes), len(analysts)
    per_day = (votes * (votes - 1)).sum(axis=1) / (m * (m - 1))
    panel_agreement = per_day.mean()
    panel_agreement
  panel_chance: |
    s_j = votes.sum(axis=0) / (n * m)
    panel_chance = np.sum(s_j**2)
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement - panel_chance) / (1 - panel_chance)
    panel_kappa
  kappa_by_level: |
    numerator = (votes * (m - votes)).sum(axis=0)
    denominator = n * m * (m - 1) * s_j * (1 - s_j)
    kappa_by_level = 1 - numerator / denominator
    kappa_by_level
  hardest_level: |
    hardest_level = kappa_by_level.idxmin()
    hardest_level
  z_by_level: |
    SE = np.sqrt(2 / (n * m * (m - 1)))
    z_by_level = kappa_by_level / SE
    z_by_level
  hardest_p: |
    pvals = pd.Series(2 * norm.sf(np.abs(z_by_level)), index=levels)
    print(pvals)
    hardest_p = pvals[hardest_level]
    hardest_p
  advice: |
    advice = "a"
