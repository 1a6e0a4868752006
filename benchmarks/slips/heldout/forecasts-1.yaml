homework: forecasts
style: plain loops, lists and dicts
cells:
  days_at_level: |
    obs = list(forecasts["observed"])
    days_at_level = []
    for level in levels:
        days_at_level.append(obs.count(level))
    days_at_level
  table_a: |
    fa = list(forecasts["A"])
    counts = [[0, 0, 0, 0] for _ in levels]
    for f, o in zip(fa, obs):
        counts[f - 1][o - 1] += 1
    table_a = pd.DataFrame(counts, index=levels, columns=levels)
    table_a
  share_correct: |
    n = len(obs)
    right = 0
    for i in range(4):
        right += counts[i][i]
    share_correct = right / n
    share_correct
  chance_correct: |
    r = [fa.count(level) / n for level in levels]
    c = [obs.count(level) / n for level in levels]
    chance_correct = 0
    for i in range(4):
        chance_correct += r[i] * c[i]
    chance_correct
  heidke: |
    heidke = (share_correct - chance_correct) / (1 - chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = max(days_at_level) / n
    lazy_correct
  credit: |
    credit = []
    for i in levels:
        row = []
        for j in levels:
            row.append(1 - abs(i - j) / 3)
        credit.append(row)
    credit
  kappa_linear: |
    po = 0
    pe = 0
    for i in range(4):
        for j in range(4):
            po += credit[i][j] * counts[i][j] / n
            pe += credit[i][j] * r[i] * c[j]
    kappa_linear = (po - pe) / (1 - pe)
    kappa_linear
  kappa_quadratic: |
    po = 0
    pe = 0
    for i in range(4):
        for j in range(4):
            w = 1 - ((i - j) / 3) ** 2
            po += w * counts[i][j] / n
            pe += w * r[i] * c[j]
    kappa_quadratic = (po - pe) / (1 - pe)
    kappa_quadratic
  cohen: |
    def cohen(x, y):
        x = list(x)
        y = list(y)
        size = len(x)
        same = 0
        for u, v in zip(x, y):
            if u == v:
                same += 1
        agree = same / size
        luck = 0
        for level in range(1, 5):
            luck += (x.count(level) / size) * (y.count(level) / size)
        if luck == 1:
            return float("nan")
        return (agree - luck) / (1 - luck)


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    pair_kappas = pd.DataFrame(np.nan, index=analysts, columns=analysts)
    for a in analysts:
        for b in analysts:
            if a != b:
                pair_kappas.loc[a, b] = cohen(forecasts[a], forecasts[b])
    pair_kappas
  light_kappa: |
    six = []
    for i in range(4):
        for j in range(i + 1, 4):
            six.append(pair_kappas.iloc[i, j])
    light_kappa = sum(six) / len(six)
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
    daily = []
    for day in votes.values.tolist():
        pairs = 0
        for v in day:
            pairs += v * (v - 1)
        daily.append(pairs / (m * (m - 1)))
    panel_agreement = sum(daily) / len(daily)
    panel_agreement
  panel_chance: |
    s = {}
    panel_chance = 0
    for level in levels:
        s[level] = sum(votes[level]) / (n * m)
        panel_chance += s[level] ** 2
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement - panel_chance) / (1 - panel_chance)
    panel_kappa
  kappa_by_level: |
    kappa_by_level = {}
    for level in levels:
        splits = 0
        for v in votes[level]:
            splits += v * (m - v)
        kappa_by_level[level] = 1 - splits / (n * m * (m - 1) * s[level] * (1 - s[level]))
    kappa_by_level
  hardest_level: |
    hardest_level = min(kappa_by_level, key=kappa_by_level.get)
    hardest_level
  z_by_level: |
    se = (2 / (n * m * (m - 1))) ** 0.5
    z_by_level = {}
    for level in levels:
        z_by_level[level] = kappa_by_level[level] / se
    z_by_level
  hardest_p: |
    p_values = {}
    for level in levels:
        p_values[level] = 2 * norm.sf(abs(z_by_level[level]))
    hardest_p = p_values[hardest_level]
    hardest_p
  lazy_skill: |
    lazy_skill = "b"
  which_weights: |
    which_weights = "d"
  advice: |
    advice = "a"
slips:
- answer: table_a
  kind: wrong-column-key-or-index
  cause: Indexed the counts as observed first, so the table is transposed.
  edits:
  - cell: table_a
    old: counts[f - 1][o - 1]
    new: counts[o - 1][f - 1]
- answer: share_correct
  kind: n-k-or-off-by-one
  cause: Looped over range(1, 4), missing the first diagonal cell.
  edits:
  - cell: share_correct
    old: range(4)
    new: range(1, 4)
- answer: chance_correct
  kind: brackets-or-operator
  cause: Wrote = for +=, so only the last level was kept.
  edits:
  - cell: chance_correct
    old: += r[i]
    new: = r[i]
- answer: lazy_correct
  kind: typing-rounding-or-percentage
  cause: Gave the sign's share as a percentage.
  edits:
  - cell: lazy_correct
    old: / n
    new: / n * 100
- answer: credit
  kind: other-formula-or-idea
  cause: Forgot the absolute value, so misses on one side earn more than full credit.
  edits:
  - cell: credit
    old: abs(i - j)
    new: (i - j)
- answer: kappa_linear
  kind: wrong-column-key-or-index
  cause: Used c[i] instead of c[j] in the chance sum.
  edits:
  - cell: kappa_linear
    old: c[j]
    new: c[i]
- answer: kappa_quadratic
  kind: stale-or-wrong-variable
  cause: Did not reset po and pe, so the sums began from the linear ones.
  edits:
  - cell: kappa_quadratic
    old: |
      po = 0
      pe = 0
    new: ''
- answer: cohen
  kind: n-k-or-off-by-one
  cause: Used range(1, 4) for the levels, which leaves storms out of the chance agreement.
  edits:
  - cell: cohen
    old: range(1, 5)
    new: range(1, 4)
- answer: panel_agreement
  kind: brackets-or-operator
  cause: Left the brackets off the denominator, so it divides by m and then multiplies by m - 1.
  edits:
  - cell: panel_agreement
    old: pairs / (m * (m - 1))
    new: pairs / m * (m - 1)
- answer: hardest_level
  kind: other-formula-or-idea
  cause: Took min of the dict, which gives the smallest key rather than the key of the smallest kappa.
  edits:
  - cell: hardest_level
    old: ', key=kappa_by_level.get'
    new: ''
- answer: z_by_level
  kind: typing-rounding-or-percentage
  cause: Rounded the standard error to two decimals before dividing.
  edits:
  - cell: z_by_level
    old: (2 / (n * m * (m - 1))) ** 0.5
    new: round((2 / (n * m * (m - 1))) ** 0.5, 2)
