homework: forecasts
style: many named intermediate variables, one step per line
cells:
  days_at_level: |
    weather = forecasts["observed"]
    calm_days = (weather == 1).sum()
    choppy_days = (weather == 2).sum()
    rough_days = (weather == 3).sum()
    storm_days = (weather == 4).sum()
    days_at_level = {1: calm_days, 2: choppy_days, 3: rough_days, 4: storm_days}
    days_at_level
  table_a: |
    forecast_a = forecasts["A"]
    table_a = pd.crosstab(index=forecast_a, columns=weather)
    table_a
  share_correct: |
    n_days = len(forecasts)
    hits = table_a.loc[1, 1] + table_a.loc[2, 2] + table_a.loc[3, 3] + table_a.loc[4, 4]
    share_correct = hits / n_days
    share_correct
  chance_correct: |
    row_totals = table_a.sum(axis=1)
    col_totals = table_a.sum(axis=0)
    row_shares = row_totals / n_days
    col_shares = col_totals / n_days
    lucky = row_shares * col_shares
    chance_correct = lucky.sum()
    chance_correct
  heidke: |
    earned = share_correct - chance_correct
    room = 1 - chance_correct
    heidke = earned / room
    heidke
  lazy_correct: |
    most_days = max(calm_days, choppy_days, rough_days, storm_days)
    lazy_correct = most_days / n_days
    lazy_correct
  credit: |
    row_1 = [1, 2/3, 1/3, 0]
    row_2 = [2/3, 1, 2/3, 1/3]
    row_3 = [1/3, 2/3, 1, 2/3]
    row_4 = [0, 1/3, 2/3, 1]
    credit = np.array([row_1, row_2, row_3, row_4])
    credit
  kappa_linear: |
    cell_shares = table_a.values / n_days
    hat_shares = np.outer(row_shares, col_shares)
    p_o_lin = (credit * cell_shares).sum()
    p_e_lin = (credit * hat_shares).sum()
    kappa_linear = (p_o_lin - p_e_lin) / (1 - p_e_lin)
    kappa_linear
  kappa_quadratic: |
    distance = np.subtract.outer(levels, levels)
    scaled = distance / 3
    credit_quad = 1 - scaled**2
    p_o_quad = (credit_quad * cell_shares).sum()
    p_e_quad = (credit_quad * hat_shares).sum()
    kappa_quadratic = (p_o_quad - p_e_quad) / (1 - p_e_quad)
    kappa_quadratic
  cohen: |
    def cohen(x, y):
        size = len(x)
        n_same = (x.values == y.values).sum()
        p_o = n_same / size
        x_shares = np.array([(x == level).sum() for level in levels]) / size
        y_shares = np.array([(y == level).sum() for level in levels]) / size
        products = x_shares * y_shares
        p_e = products.sum()
        result = (p_o - p_e) / (1 - p_e)
        return result


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    k_ab = cohen(forecasts["A"], forecasts["B"])
    k_ac = cohen(forecasts["A"], forecasts["C"])
    k_ad = cohen(forecasts["A"], forecasts["D"])
    k_bc = cohen(forecasts["B"], forecasts["C"])
    k_bd = cohen(forecasts["B"], forecasts["D"])
    k_cd = cohen(forecasts["C"], forecasts["D"])
    grid = [
        [np.nan, k_ab, k_ac, k_ad],
        [k_ab, np.nan, k_bc, k_bd],
        [k_ac, k_bc, np.nan, k_cd],
        [k_ad, k_bd, k_cd, np.nan],
    ]
    pair_kappas = pd.DataFrame(grid, index=analysts, columns=analysts)
    pair_kappas
  light_kappa: |
    kappa_sum = k_ab + k_ac + k_ad + k_bc + k_bd + k_cd
    light_kappa = kappa_sum / 6
    light_kappa
  altman_label: |
    altman_label = "poor"
    if light_kappa > 0.2:
        altman_label = "fair"
    if light_kappa > 0.4:
        altman_label = "moderate"
    if light_kappa > 0.6:
        altman_label = "good"
    if light_kappa > 0.8:
        altman_label = "very good"
  panel_agreement: |
    m = 4
    matching = votes * (votes - 1)
    matching_per_day = matching.sum(axis=1)
    possible = m * (m - 1)
    agreement_per_day = matching_per_day / possible
    panel_agreement = agreement_per_day.mean()
    panel_agreement
  panel_chance: |
    level_totals = votes.sum(axis=0)
    n_forecasts = n_days * m
    level_shares = level_totals / n_forecasts
    squares = level_shares**2
    panel_chance = squares.sum()
    panel_chance
  panel_kappa: |
    panel_earned = panel_agreement - panel_chance
    panel_room = 1 - panel_chance
    panel_kappa = panel_earned / panel_room
    panel_kappa
  kappa_by_level: |
    splits = votes * (m - votes)
    splits_seen = splits.sum(axis=0)
    splits_hat = n_days * possible * level_shares * (1 - level_shares)
    ratio = splits_seen / splits_hat
    kappa_by_level = 1 - ratio
    kappa_by_level
  hardest_level: |
    hardest_level = kappa_by_level.idxmin()
    hardest_level
  z_by_level: |
    variance = 2 / (n_days * possible)
    standard_error = np.sqrt(variance)
    z_by_level = kappa_by_level / standard_error
    z_by_level
  hardest_p: |
    hardest_z = z_by_level[hardest_level]
    one_tail = norm.sf(abs(hardest_z))
    hardest_p = 2 * one_tail
    hardest_p
  lazy_skill: |
    lazy_skill = "b"
  which_weights: |
    which_weights = "d"
  advice: |
    advice = "a"
slips:
- answer: share_correct
  kind: wrong-column-key-or-index
  cause: Read cell (3, 4) instead of (4, 4) as the last of the hits.
  edits:
  - cell: share_correct
    old: loc[4, 4]
    new: loc[3, 4]
- answer: chance_correct
  kind: other-formula-or-idea
  cause: Averaged the four products instead of adding them.
  edits:
  - cell: chance_correct
    old: lucky.sum()
    new: lucky.mean()
- answer: credit
  kind: typing-rounding-or-percentage
  cause: Typed 1/2 for 1/3 in one cell of the third row.
  edits:
  - cell: credit
    old: '[1/3, 2/3, 1, 2/3]'
    new: '[1/2, 2/3, 1, 2/3]'
- answer: cohen
  kind: stale-or-wrong-variable
  cause: Divided the matches by the notebook's n_days instead of the length of the Series passed in.
  edits:
  - cell: cohen
    old: n_same / size
    new: n_same / n_days
- answer: pair_kappas
  kind: wrong-column-key-or-index
  cause: Copied the line for B and C to make B and D, and left C in it.
  edits:
  - cell: pair_kappas
    old: k_bd = cohen(forecasts["B"], forecasts["D"])
    new: k_bd = cohen(forecasts["B"], forecasts["C"])
- answer: light_kappa
  kind: n-k-or-off-by-one
  cause: Divided the six kappas by the four analysts.
  edits:
  - cell: light_kappa
    old: / 6
    new: / 4
- answer: panel_kappa
  kind: stale-or-wrong-variable
  cause: Divided by `room`, left over from the Heidke score, instead of panel_room.
  edits:
  - cell: panel_kappa
    old: / panel_room
    new: / room
- answer: kappa_by_level
  kind: other-formula-or-idea
  cause: Gave the ratio of splits, forgetting to take it from 1.
  edits:
  - cell: kappa_by_level
    old: 1 - ratio
    new: ratio
- answer: z_by_level
  kind: brackets-or-operator
  cause: Left the brackets off the denominator under the square root.
  edits:
  - cell: z_by_level
    old: 2 / (n_days * possible)
    new: 2 / n_days * possible
- answer: panel_chance
  kind: two-slips
  cause: Divided the level totals by the days only, and doubled the shares instead of squaring them.
  edits:
  - cell: panel_chance
    old: n_days * m
    new: n_days
  - cell: panel_chance
    old: level_shares**2
    new: level_shares*2
