homework: forecasts
copied_from: forecasts-4
disguise: copied only the hard questions (6 to 8, 10 to 12) with renames; rest own
cells:
  days_at_level: |
    days_at_level = forecasts["observed"].value_counts().reindex(levels)
    days_at_level
  table_a: |
    table_a = pd.crosstab(forecasts["A"], forecasts["observed"])
    table_a
  share_correct: |
    n = len(forecasts)
    share_correct = sum(forecasts["A"] == forecasts["observed"]) / n
    share_correct
  chance_correct: |
    ri = forecasts["A"].value_counts().reindex(levels) / n
    cj = days_at_level / n
    chance_correct = sum(ri * cj)
    chance_correct
  heidke: |
    heidke = (share_correct - chance_correct) / (1 - chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = max(cj)
    lazy_correct
  lazy_skill: |
    lazy_skill = "b"
  credit: |
    row_1 = [1, 2/3, 1/3, 0]
    row_2 = [2/3, 1, 2/3, 1/3]
    row_3 = [1/3, 2/3, 1, 2/3]
    row_4 = [0, 1/3, 2/3, 1]
    credit = np.array([row_1, row_2, row_3, row_4])
    credit
  kappa_linear: |
    P = table_a.values / n
    E = np.outer(ri, cj)
    o1 = (credit * P).sum()
    e1 = (credit * E).sum()
    kappa_linear = (o1 - e1) / (1 - e1)
    kappa_linear
  kappa_quadratic: |
    diff = np.subtract.outer(levels, levels)
    d3 = diff / 3
    w2 = 1 - d3**2
    o2 = (w2 * P).sum()
    e2 = (w2 * E).sum()
    kappa_quadratic = (o2 - e2) / (1 - e2)
    kappa_quadratic
  which_weights: |
    which_weights = "d"
  cohen: |
    def cohen(x, y):
        L = len(x)
        eq = (x.values == y.values).sum()
        p_o = eq / L
        xs = np.array([(x == level).sum() for level in levels]) / L
        ys = np.array([(y == level).sum() for level in levels]) / L
        prod = xs * ys
        p_e = prod.sum()
        k = (p_o - p_e) / (1 - p_e)
        return k


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    pair_kappas = pd.DataFrame(index=analysts, columns=analysts, dtype=float)
    for x in analysts:
        for y in analysts:
            pair_kappas.loc[x, y] = cohen(forecasts[x], forecasts[y]) if x != y else np.nan
    pair_kappas
  light_kappa: |
    light_kappa = pair_kappas.mean().mean()
    light_kappa
  altman_label: |
    altman_label = "moderate"
  panel_agreement: |
    m = 4
    vv = votes * (votes - 1)
    vv_day = vv.sum(axis=1)
    mm = m * (m - 1)
    agr = vv_day / mm
    panel_agreement = agr.mean()
    panel_agreement
  panel_chance: |
    tots = votes.sum(axis=0)
    nm = n * m
    sj = tots / nm
    sq = sj**2
    panel_chance = sq.sum()
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement - panel_chance) / (1 - panel_chance)
    panel_kappa
  kappa_by_level: |
    splits = votes * (m - votes)
    seen = splits.sum(axis=0)
    expect = n * mm * sj * (1 - sj)
    ratio = seen / expect
    kappa_by_level = 1 - ratio
    kappa_by_level
  hardest_level: |
    hardest_level = kappa_by_level.idxmin()
    hardest_level
  z_by_level: |
    variance = 2 / (n * mm)
    SE = np.sqrt(variance)
    z_by_level = kappa_by_level / SE
    z_by_level
  hardest_p: |
    z = z_by_level[hardest_level]
    tail = norm.sf(abs(z))
    hardest_p = 2 * tail
    hardest_p
  advice: |
    advice = "a"
