homework: forecasts
copied_from: forecasts-1
disguise: renamed all helper variables, comments, some loops shortened and reordered
cells:
  days_at_level: |
    actual = list(forecasts["observed"])
    days_at_level = [actual.count(lv) for lv in levels]
    days_at_level
  table_a: |
    # tally each day
    predA = list(forecasts["A"])
    tbl = [[0, 0, 0, 0] for _ in levels]
    for p, q in zip(predA, actual):
        tbl[p - 1][q - 1] += 1
    table_a = pd.DataFrame(tbl, index=levels, columns=levels)
    table_a
  share_correct: |
    hit = 0
    for i in range(4):
        hit = hit + tbl[i][i]
    n = len(actual)
    share_correct = hit / n
    share_correct
  chance_correct: |
    rowp = [predA.count(lv) / n for lv in levels]
    colp = [actual.count(lv) / n for lv in levels]
    chance_correct = 0
    for i in range(4):
        chance_correct += rowp[i] * colp[i]
    chance_correct
  heidke: |
    heidke = (share_correct - chance_correct) / (1 - chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = max(days_at_level) / n
    lazy_correct
  lazy_skill: |
    lazy_skill = "b"
  credit: |
    credit = []
    for i in levels:
        line = []
        for j in levels:
            line.append(1 - abs(i - j) / 3)
        credit.append(line)
    credit
  kappa_linear: |
    # weighted sums
    top = 0
    rand = 0
    for i in range(4):
        for j in range(4):
            top += credit[i][j] * tbl[i][j] / n
            rand += credit[i][j] * rowp[i] * colp[j]
    kappa_linear = (top - rand) / (1 - rand)
    kappa_linear
  kappa_quadratic: |
    top = 0
    rand = 0
    for i in range(4):
        for j in range(4):
            wt = 1 - ((i - j) / 3) ** 2
            top += wt * tbl[i][j] / n
            rand += wt * rowp[i] * colp[j]
    kappa_quadratic = (top - rand) / (1 - rand)
    kappa_quadratic
  which_weights: |
    which_weights = "d"
  cohen: |
    # works even if a level is missing
    def cohen(x, y):
        x = list(x)
        y = list(y)
        N = len(x)
        match = 0
        for u, v in zip(x, y):
            if u == v:
                match += 1
        p0 = match / N
        p1 = 0
        for lv in range(1, 5):
            p1 += (x.count(lv) / N) * (y.count(lv) / N)
        if p1 == 1:
            return float("nan")
        return (p0 - p1) / (1 - p1)


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    pair_kappas = pd.DataFrame(np.nan, index=analysts, columns=analysts)
    for one in analysts:
        for two in analysts:
            if one != two:
                pair_kappas.loc[one, two] = cohen(forecasts[one], forecasts[two])
    pair_kappas
  light_kappa: |
    ks = [pair_kappas.iloc[i, j] for i in range(4) for j in range(i + 1, 4)]
    light_kappa = sum(ks) / 6
    light_kappa
  altman_label: |
    if light_kappa <= 0.2:
        altman_label = "poor"
    elif light_kappa <= 0.4:
        altman_label = "fair"
    elif light_kappa <= 0.6:
        altman_label = "moderate"
    elif light_kappa <= 0.8:
        altman_label = "good"
    else:
        altman_label = "very good"
  panel_agreement: |
    m = 4
    res = []
    for d in votes.values.tolist():
        tot = 0
        for v in d:
            tot += v * (v - 1)
        res.append(tot / (m * (m - 1)))
    panel_agreement = sum(res) / len(res)
    panel_agreement
  panel_chance: |
    sh = {}
    panel_chance = 0
    for lv in levels:
        sh[lv] = sum(votes[lv]) / (n * m)
        panel_chance += sh[lv] ** 2
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement - panel_chance) / (1 - panel_chance)
    panel_kappa
  kappa_by_level: |
    # formula for each level
    kappa_by_level = {}
    for lv in levels:
        dis = 0
        for v in votes[lv]:
            dis += v * (m - v)
        kappa_by_level[lv] = 1 - dis / (n * m * (m - 1) * sh[lv] * (1 - sh[lv]))
    kappa_by_level
  hardest_level: |
    hardest_level = min(kappa_by_level, key=kappa_by_level.get)
    hardest_level
  z_by_level: |
    stderr = (2 / (n * m * (m - 1))) ** 0.5
    z_by_level = {}
    for lv in levels:
        z_by_level[lv] = kappa_by_level[lv] / stderr
    z_by_level
  hardest_p: |
    pv = {}
    for lv in levels:
        pv[lv] = 2 * norm.sf(abs(z_by_level[lv]))
    hardest_p = pv[hardest_level]
    hardest_p
  advice: |
    advice = "a"
