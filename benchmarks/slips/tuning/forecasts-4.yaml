homework: forecasts
style: A tidy student who writes helper functions with plain loops.
cells:
  days_at_level: |
    def level_counts(column):
        return pd.Series({level: int((column == level).sum()) for level in levels})


    days_at_level = level_counts(forecasts["observed"])
    days_at_level
  table_a: |
    def against_weather(analyst):
        table = pd.crosstab(forecasts[analyst], forecasts["observed"])
        return table.reindex(index=levels, columns=levels, fill_value=0)


    table_a = against_weather("A")
    table_a
  share_correct: |
    def match_rate(first, second):
        return (first == second).sum() / len(first)


    share_correct = match_rate(forecasts["A"], forecasts["observed"])
    share_correct
  chance_correct: |
    def level_shares(column):
        return level_counts(column) / len(column)


    def luck_rate(first, second):
        return (level_shares(first) * level_shares(second)).sum()


    chance_correct = luck_rate(forecasts["A"], forecasts["observed"])
    chance_correct
  heidke: |
    def skill(p_o, p_e):
        return (p_o - p_e) / (1 - p_e)


    heidke = skill(share_correct, chance_correct)
    heidke
  lazy_correct: |
    sign = forecasts["observed"].mode()[0]
    lazy_correct = match_rate(forecasts["observed"], sign)
    lazy_correct
  credit: |
    def make_credit(power):
        table = pd.DataFrame(0.0, index=levels, columns=levels)
        for i in levels:
            for j in levels:
                table.loc[i, j] = 1 - (abs(i - j) / 3) ** power
        return table


    credit = make_credit(1)
    credit
  kappa_linear: |
    def weighted_kappa(table, weights):
        shares = table / table.to_numpy().sum()
        rows, columns = shares.sum(axis=1), shares.sum(axis=0)
        earned, luck = 0, 0
        for i in levels:
            for j in levels:
                earned += weights.loc[i, j] * shares.loc[i, j]
                luck += weights.loc[i, j] * rows[i] * columns[j]
        return skill(earned, luck)


    kappa_linear = weighted_kappa(table_a, credit)
    kappa_linear
  kappa_quadratic: |
    kappa_quadratic = weighted_kappa(table_a, make_credit(2))
    kappa_quadratic
  cohen: |
    def cohen(x, y):
        return skill(match_rate(x, y), luck_rate(x, y))


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    def kappa_table(data, people):
        grid = pd.DataFrame(np.nan, index=people, columns=people)
        for one in people:
            for other in people:
                if one != other:
                    grid.loc[one, other] = cohen(data[one], data[other])
        return grid


    pair_kappas = kappa_table(forecasts, analysts)
    pair_kappas
  light_kappa: |
    def off_diagonal_mean(grid):
        size = len(grid)
        return grid.sum().sum() / (size * (size - 1))


    light_kappa = off_diagonal_mean(pair_kappas)
    light_kappa
  altman_label: |
    def altman(value):
        for limit, word in [(0.2, "poor"), (0.4, "fair"), (0.6, "moderate"), (0.8, "good")]:
            if value <= limit:
                return word
        return "very good"


    altman_label = altman(light_kappa)
  panel_agreement: |
    n_days, n_analysts = len(votes), len(analysts)


    def day_agreement(row):
        return sum(v * (v - 1) for v in row) / (n_analysts * (n_analysts - 1))


    panel_agreement = votes.apply(day_agreement, axis=1).mean()
    panel_agreement
  panel_chance: |
    def hat_share(level):
        return votes[level].sum() / (n_days * n_analysts)


    panel_chance = sum(hat_share(level) ** 2 for level in levels)
    panel_chance
  panel_kappa: |
    panel_kappa = skill(panel_agreement, panel_chance)
    panel_kappa
  kappa_by_level: |
    def level_kappa(level):
        seen = (votes[level] * (n_analysts - votes[level])).sum()
        share = hat_share(level)
        expected = n_days * n_analysts * (n_analysts - 1) * share * (1 - share)
        return 1 - seen / expected


    kappa_by_level = pd.Series({level: level_kappa(level) for level in levels})
    kappa_by_level
  hardest_level: |
    hardest_level = int(kappa_by_level.idxmin())
    hardest_level
  z_by_level: |
    def standard_error(n, m):
        return np.sqrt(2 / (n * m * (m - 1)))


    z_by_level = kappa_by_level / standard_error(n_days, n_analysts)
    z_by_level
  hardest_p: |
    def two_sided(z):
        return 2 * norm.sf(abs(z))


    p_by_level = z_by_level.apply(two_sided)
    hardest_p = p_by_level.loc[hardest_level]
    hardest_p
  lazy_skill: |
    lazy_skill = "b"
  which_weights: |
    which_weights = "d"
  advice: |
    advice = "a"
slips:
- answer: chance_correct
  kind: other-formula-or-idea
  cause: Averaged the four products instead of adding them.
  edits:
  - cell: chance_correct
    old: level_shares(second)).sum()
    new: level_shares(second)).mean()
- answer: lazy_correct
  kind: wrong-column-key-or-index
  cause: Took position 1 of the sorted counts for the top level, which is the second most common one.
  edits:
  - cell: lazy_correct
    old: .mode()[0]
    new: .value_counts().index[1]
- answer: kappa_linear
  kind: wrong-column-key-or-index
  cause: Indexed the column share by i instead of j in the chance term.
  edits:
  - cell: kappa_linear
    old: columns[j]
    new: columns[i]
- answer: kappa_quadratic
  kind: brackets-or-operator
  cause: Squared the whole table of linear credits instead of passing the power to the helper.
  edits:
  - cell: kappa_quadratic
    old: make_credit(2)
    new: make_credit(1) ** 2
- answer: pair_kappas
  kind: typing-rounding-or-percentage
  cause: Rounded each kappa to two decimals as it went into the grid.
  edits:
  - cell: pair_kappas
    old: cohen(data[one], data[other])
    new: round(cohen(data[one], data[other]), 2)
- answer: pair_kappas
  kind: changed-table
  cause: Dropped the day column and then the duplicate rows from forecasts, taking days with equal entries for repeats.
  edits:
  - cell: pair_kappas
    old: pair_kappas = kappa_table
    new: "forecasts = forecasts[analysts + [\"observed\"]].drop_duplicates()\npair_kappas = kappa_table"
- answer: light_kappa
  kind: n-k-or-off-by-one
  cause: Divided by all sixteen cells instead of the twelve off the diagonal.
  edits:
  - cell: light_kappa
    old: (size * (size - 1))
    new: (size * size)
- answer: panel_agreement
  kind: other-formula-or-idea
  cause: Squared the votes instead of taking v(v - 1).
  edits:
  - cell: panel_agreement
    old: v * (v - 1)
    new: v * v
- answer: panel_kappa
  kind: stale-or-wrong-variable
  cause: Used A's chance_correct from Part 1 instead of panel_chance.
  edits:
  - cell: panel_kappa
    old: panel_chance
    new: chance_correct
- answer: kappa_by_level
  kind: brackets-or-operator
  cause: Put the 1 inside the numerator, computing (1 - seen) / expected.
  edits:
  - cell: kappa_by_level
    old: 1 - seen /
    new: (1 - seen) /
- answer: z_by_level
  kind: n-k-or-off-by-one
  cause: Passed the analysts as n and the days as m.
  edits:
  - cell: z_by_level
    old: standard_error(n_days, n_analysts)
    new: standard_error(n_analysts, n_days)
- answer: hardest_p
  kind: two-slips
  cause: Computed the p-values from the kappas instead of the z-scores, and did not double them.
  edits:
  - cell: hardest_p
    old: z_by_level.apply
    new: kappa_by_level.apply
  - cell: hardest_p
    old: 2 * norm
    new: norm
