homework: forecasts
style: A beginner who copies and pastes a line for each level and each pair.
cells:
  days_at_level: |
    obs1 = (forecasts["observed"] == 1).sum()
    obs2 = (forecasts["observed"] == 2).sum()
    obs3 = (forecasts["observed"] == 3).sum()
    obs4 = (forecasts["observed"] == 4).sum()
    days_at_level = [obs1, obs2, obs3, obs4]
    days_at_level
  table_a: |
    table_a = pd.crosstab(forecasts["A"], forecasts["observed"])
    table_a
  share_correct: |
    n = len(forecasts)
    right = table_a.loc[1, 1] + table_a.loc[2, 2] + table_a.loc[3, 3] + table_a.loc[4, 4]
    share_correct = right / n
    share_correct
  chance_correct: |
    r1 = (forecasts["A"] == 1).sum() / n
    r2 = (forecasts["A"] == 2).sum() / n
    r3 = (forecasts["A"] == 3).sum() / n
    r4 = (forecasts["A"] == 4).sum() / n
    c1 = obs1 / n
    c2 = obs2 / n
    c3 = obs3 / n
    c4 = obs4 / n
    chance_correct = r1 * c1 + r2 * c2 + r3 * c3 + r4 * c4
    chance_correct
  heidke: |
    heidke = (share_correct - chance_correct) / (1 - chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = max(days_at_level) / n
    lazy_correct
  credit: |
    credit = [[1, 2/3, 1/3, 0],
              [2/3, 1, 2/3, 1/3],
              [1/3, 2/3, 1, 2/3],
              [0, 1/3, 2/3, 1]]
    credit
  kappa_linear: |
    shares = np.array(table_a) / n
    hat = np.outer([r1, r2, r3, r4], [c1, c2, c3, c4])
    po_lin = (np.array(credit) * shares).sum()
    pe_lin = (np.array(credit) * hat).sum()
    kappa_linear = (po_lin - pe_lin) / (1 - pe_lin)
    kappa_linear
  kappa_quadratic: |
    credit2 = [[1, 8/9, 5/9, 0],
               [8/9, 1, 8/9, 5/9],
               [5/9, 8/9, 1, 8/9],
               [0, 5/9, 8/9, 1]]
    po_quad = (np.array(credit2) * shares).sum()
    pe_quad = (np.array(credit2) * hat).sum()
    kappa_quadratic = (po_quad - pe_quad) / (1 - pe_quad)
    kappa_quadratic
  cohen: |
    def cohen(x, y):
        po = (x == y).sum() / len(x)
        pe1 = (x == 1).mean() * (y == 1).mean()
        pe2 = (x == 2).mean() * (y == 2).mean()
        pe3 = (x == 3).mean() * (y == 3).mean()
        pe4 = (x == 4).mean() * (y == 4).mean()
        pe = pe1 + pe2 + pe3 + pe4
        return (po - pe) / (1 - pe)


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    ab = cohen(forecasts["A"], forecasts["B"])
    ac = cohen(forecasts["A"], forecasts["C"])
    ad = cohen(forecasts["A"], forecasts["D"])
    bc = cohen(forecasts["B"], forecasts["C"])
    bd = cohen(forecasts["B"], forecasts["D"])
    cd = cohen(forecasts["C"], forecasts["D"])
    pair_kappas = pd.DataFrame(
        [[np.nan, ab, ac, ad],
         [ab, np.nan, bc, bd],
         [ac, bc, np.nan, cd],
         [ad, bd, cd, np.nan]],
        index=analysts, columns=analysts)
    pair_kappas
  light_kappa: |
    light_kappa = (ab + ac + ad + bc + bd + cd) / 6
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
    top = votes[1] * (votes[1] - 1) + votes[2] * (votes[2] - 1) + votes[3] * (votes[3] - 1) + votes[4] * (votes[4] - 1)
    each_day = top / (m * (m - 1))
    panel_agreement = each_day.mean()
    panel_agreement
  panel_chance: |
    s1 = votes[1].sum() / (n * m)
    s2 = votes[2].sum() / (n * m)
    s3 = votes[3].sum() / (n * m)
    s4 = votes[4].sum() / (n * m)
    panel_chance = s1 * s1 + s2 * s2 + s3 * s3 + s4 * s4
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement - panel_chance) / (1 - panel_chance)
    panel_kappa
  kappa_by_level: |
    k1 = 1 - (votes[1] * (m - votes[1])).sum() / (n * m * (m - 1) * s1 * (1 - s1))
    k2 = 1 - (votes[2] * (m - votes[2])).sum() / (n * m * (m - 1) * s2 * (1 - s2))
    k3 = 1 - (votes[3] * (m - votes[3])).sum() / (n * m * (m - 1) * s3 * (1 - s3))
    k4 = 1 - (votes[4] * (m - votes[4])).sum() / (n * m * (m - 1) * s4 * (1 - s4))
    kappa_by_level = [k1, k2, k3, k4]
    kappa_by_level
  hardest_level: |
    hardest_level = kappa_by_level.index(min(kappa_by_level)) + 1
    hardest_level
  z_by_level: |
    se = np.sqrt(2 / (n * m * (m - 1)))
    z_by_level = [k1 / se, k2 / se, k3 / se, k4 / se]
    z_by_level
  hardest_p: |
    z_hard = z_by_level[hardest_level - 1]
    hardest_p = 2 * norm.sf(abs(z_hard))
    hardest_p
  lazy_skill: |
    lazy_skill = "b"
  which_weights: |
    which_weights = "d"
  advice: |
    advice = "a"
slips:
- answer: days_at_level
  kind: wrong-column-key-or-index
  cause: Pasted the line for level 3 to make level 4 and left the 3 in it.
  edits:
  - cell: days_at_level
    old: == 4
    new: == 3
- answer: share_correct
  kind: wrong-column-key-or-index
  cause: Pasted the last diagonal term and changed only its row, taking cell (4, 3) for (4, 4).
  edits:
  - cell: share_correct
    old: loc[4, 4]
    new: loc[4, 3]
- answer: chance_correct
  kind: brackets-or-operator
  cause: Typed + instead of * in the last product.
  edits:
  - cell: chance_correct
    old: r4 * c4
    new: r4 + c4
- answer: credit
  kind: typing-rounding-or-percentage
  cause: Typed the thirds as 0.67 and 0.33.
  edits:
  - cell: credit
    old: "[[1, 2/3, 1/3, 0],\n          [2/3, 1, 2/3, 1/3],\n          [1/3, 2/3, 1, 2/3],\n          [0, 1/3, 2/3, 1]]"
    new: "[[1, 0.67, 0.33, 0],\n          [0.67, 1, 0.67, 0.33],\n          [0.33, 0.67, 1, 0.67],\n          [0, 0.33, 0.67, 1]]"
- answer: kappa_quadratic
  kind: stale-or-wrong-variable
  cause: Pasted the linear lines and left the linear credits in the chance term.
  edits:
  - cell: kappa_quadratic
    old: np.array(credit2) * hat
    new: np.array(credit) * hat
- answer: cohen
  kind: stale-or-wrong-variable
  cause: Divided the matches by the notebook's n instead of the length of x.
  edits:
  - cell: cohen
    old: / len(x)
    new: / n
- answer: pair_kappas
  kind: wrong-column-key-or-index
  cause: Pasted the B and C line for B and D and left C in it.
  edits:
  - cell: pair_kappas
    old: bd = cohen(forecasts["B"], forecasts["D"])
    new: bd = cohen(forecasts["B"], forecasts["C"])
- answer: light_kappa
  kind: n-k-or-off-by-one
  cause: Divided the sum of the six kappas by the four analysts.
  edits:
  - cell: light_kappa
    old: / 6
    new: / 4
- answer: panel_agreement
  kind: brackets-or-operator
  cause: Left out the brackets round m(m - 1), so multiplied by m - 1 instead of dividing.
  edits:
  - cell: panel_agreement
    old: top / (m * (m - 1))
    new: top / m * (m - 1)
- answer: kappa_by_level
  kind: wrong-column-key-or-index
  cause: Pasted level 3's line for level 4 and left one s3 unchanged.
  edits:
  - cell: kappa_by_level
    old: s4 * (1 - s4)
    new: s4 * (1 - s3)
- answer: hardest_level
  kind: n-k-or-off-by-one
  cause: Gave the position in the list, counted from 0, as the level.
  edits:
  - cell: hardest_level
    old: ' + 1'
    new: ''
- answer: hardest_p
  kind: other-formula-or-idea
  cause: Gave the one-sided p-value.
  edits:
  - cell: hardest_p
    old: 2 * norm
    new: norm
