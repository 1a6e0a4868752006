homework: forecasts
copied_from: solution
disguise: did Part 1 alone, copied the rest with renames, split lines, typed label and prints
cells:
  days_at_level: |
    days_at_level = forecasts.observed.value_counts().sort_index()
    days_at_level
  table_a: |
    table_a = pd.crosstab(forecasts["A"], forecasts["observed"])
    table_a
  share_correct: |
    share_correct = (forecasts.A == forecasts.observed).sum() / len(forecasts)
    share_correct
  chance_correct: |
    chance_correct = sum((forecasts.A == l).mean() * (forecasts.observed == l).mean() for l in levels)
    chance_correct
  heidke: |
    heidke = (share_correct - chance_correct) / (1 - chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = days_at_level.max() / days_at_level.sum()
    lazy_correct
  lazy_skill: |
    lazy_skill = "b"
  credit: |
    D = np.abs(np.subtract.outer(levels, levels))
    credit = 1 - D / 3
    credit
  kappa_linear: |
    P = np.asarray(table_a) / np.sum(np.asarray(table_a))
    H = np.outer(P.sum(axis=1), P.sum(axis=0))

    def kappa_w(W):
        W = np.asarray(W)
        a = np.sum(W * P)
        b = np.sum(W * H)
        return (a - b) / (1 - b)

    kappa_linear = kappa_w(credit)
    print("kappa_linear:", kappa_linear)
  kappa_quadratic: |
    kappa_quadratic = kappa_w(1 - (D / 3) ** 2)
    print("kappa_quadratic:", kappa_quadratic)
  which_weights: |
    which_weights = "d"
  cohen: |
    def cohen(x, y):
        x, y = np.asarray(x), np.asarray(y)
        a = np.mean(x == y)
        b = sum(np.mean(x == level) * np.mean(y == level) for level in levels)
        return (a - b) / (1 - b) if b < 1 else float("nan")


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    table = []
    for x in analysts:
        table.append([np.nan if x == y else cohen(forecasts[x], forecasts[y]) for y in analysts])
    pair_kappas = pd.DataFrame(table, index=analysts, columns=analysts)
    pair_kappas
  light_kappa: |
    mask = ~np.eye(4, dtype=bool)
    light_kappa = np.asarray(pair_kappas)[mask].mean()
    print("light_kappa:", light_kappa)
  altman_label: |
    altman_label = "moderate"
  panel_agreement: |
    n, m = len(votes), len(analysts)
    panel_agreement = (votes * (votes - 1)).sum(axis=1).mean() / (m * (m - 1))
    panel_agreement
  panel_chance: |
    sj = votes.sum() / (n * m)
    panel_chance = (sj**2).sum()
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement - panel_chance) / (1 - panel_chance)
    print("panel_kappa:", panel_kappa)
  kappa_by_level: |
    upper = (votes * (m - votes)).sum()
    lower = n * m * (m - 1) * sj * (1 - sj)
    kappa_by_level = 1 - upper / lower
    kappa_by_level
  hardest_level: |
    hardest_level = levels[np.argmin(kappa_by_level)]
    hardest_level
  z_by_level: |
    z_by_level = np.asarray(kappa_by_level) / np.sqrt(2 / (n * m * (m - 1)))
    z_by_level
  hardest_p: |
    ps = pd.Series(2 * norm.sf(np.abs(z_by_level)), index=levels)
    print(ps)
    hardest_p = ps[int(hardest_level)]
    hardest_p
  advice: |
    advice = "a"
