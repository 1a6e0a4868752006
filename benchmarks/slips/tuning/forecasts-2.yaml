homework: forecasts
style: An R user new to Python, who thinks in matrices, margins and outer products.
cells:
  days_at_level: |
    days_at_level = forecasts.groupby("observed").size()  # table()
    days_at_level
  table_a: |
    table_a = pd.crosstab(index=forecasts.A, columns=forecasts.observed)
    table_a
  share_correct: |
    P = table_a.to_numpy() / forecasts.shape[0]  # prop.table
    share_correct = np.sum(np.diag(P))
    share_correct
  chance_correct: |
    rs = np.sum(P, axis=1)
    cs = np.sum(P, axis=0)
    E = np.outer(rs, cs)
    chance_correct = np.sum(np.diag(E))
    chance_correct
  heidke: |
    heidke = (share_correct - chance_correct) / (1 - chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = np.max(cs)
    lazy_correct
  credit: |
    dist = np.abs(np.subtract.outer(levels, levels))
    credit = 1 - dist / 3
    credit
  kappa_linear: |
    po_w = np.sum(credit * P)
    pe_w = np.sum(credit * E)
    kappa_linear = (po_w - pe_w) / (1 - pe_w)
    kappa_linear
  kappa_quadratic: |
    W2 = 1 - (dist / 3)**2
    po_q = np.sum(W2 * P)
    pe_q = np.sum(W2 * E)
    kappa_quadratic = (po_q - pe_q) / (1 - pe_q)
    kappa_quadratic
  cohen: |
    def cohen(x, y):
        tab = pd.crosstab(x, y)
        tab = tab.reindex(index=levels, columns=levels, fill_value=0)  # factor(levels = 1:4)
        p = tab.to_numpy() / len(x)
        po = np.sum(np.diag(p))
        pe = np.sum(np.diag(np.outer(p.sum(axis=1), p.sum(axis=0))))
        return((po - pe) / (1 - pe))


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    dat = forecasts.iloc[:, 1:5]
    M = np.full((4, 4), np.nan)
    for i in range(4):
        for j in range(4):
            if i != j:
                M[i, j] = cohen(dat.iloc[:, i], dat.iloc[:, j])
    pair_kappas = pd.DataFrame(M, index=analysts, columns=analysts)
    pair_kappas
  light_kappa: |
    light_kappa = np.nanmean(M)  # na.rm = TRUE
    light_kappa
  altman_label: |
    altman_label = str(pd.cut([light_kappa], [-1, 0.2, 0.4, 0.6, 0.8, 1],
                              labels=["poor", "fair", "moderate", "good", "very good"])[0])
  panel_agreement: |
    V = votes.to_numpy()
    n = V.shape[0]
    m = len(analysts)
    P_d = np.sum(V * (V - 1), axis=1) / (m * (m - 1))
    panel_agreement = np.mean(P_d)
    panel_agreement
  panel_chance: |
    s = np.sum(V, axis=0) / (n * m)
    panel_chance = np.sum(s**2)
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement - panel_chance) / (1 - panel_chance)
    panel_kappa
  kappa_by_level: |
    num = np.sum(V * (m - V), axis=0)
    den = n * m * (m - 1) * s * (1 - s)
    kappa_by_level = 1 - num / den
    kappa_by_level
  hardest_level: |
    hardest_level = levels[np.argmin(kappa_by_level)]  # which.min
    hardest_level
  z_by_level: |
    SE = np.sqrt(2 / (n * m * (m - 1)))
    z_by_level = kappa_by_level / SE
    z_by_level
  hardest_p: |
    pvals = 2 * (1 - norm.cdf(np.abs(z_by_level)))
    hardest_p = pvals[hardest_level - 1]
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
  cause: Put the observed level in the rows and A in the columns.
  edits:
  - cell: table_a
    old: index=forecasts.A, columns=forecasts.observed
    new: index=forecasts.observed, columns=forecasts.A
- answer: chance_correct
  kind: wrong-column-key-or-index
  cause: Summed along the same axis for both margins, so used A's shares twice.
  edits:
  - cell: chance_correct
    old: cs = np.sum(P, axis=0)
    new: cs = np.sum(P, axis=1)
- answer: heidke
  kind: typing-rounding-or-percentage
  cause: Rounded the two proportions to one decimal before using them.
  edits:
  - cell: heidke
    old: (share_correct - chance_correct) / (1 - chance_correct)
    new: (round(share_correct, 1) - round(chance_correct, 1)) / (1 - round(chance_correct, 1))
- answer: lazy_correct
  kind: stale-or-wrong-variable
  cause: Took the maximum of the whole table P instead of its column margins cs.
  edits:
  - cell: lazy_correct
    old: max(cs)
    new: max(P)
- answer: credit
  kind: n-k-or-off-by-one
  cause: Divided the distance by the four levels instead of by 3.
  edits:
  - cell: credit
    old: dist / 3
    new: dist / 4
- answer: kappa_quadratic
  kind: brackets-or-operator
  cause: Squared only the 3, not the whole fraction.
  edits:
  - cell: kappa_quadratic
    old: (dist / 3)**2
    new: dist / 3**2
- answer: cohen
  kind: edge-case
  cause: Did not fill in unused levels, so the diagonal is misaligned when an analyst skips a level.
  edits:
  - cell: cohen
    old: |2
          tab = tab.reindex(index=levels, columns=levels, fill_value=0)  # factor(levels = 1:4)
    new: ''
- answer: pair_kappas
  kind: wrong-column-key-or-index
  cause: Counted columns from 1 as in R, so took B, C, D and observed for A to D.
  edits:
  - cell: pair_kappas
    old: '1:5'
    new: '2:6'
- answer: panel_chance
  kind: n-k-or-off-by-one
  cause: Divided the vote totals by the n days instead of by all n times m forecasts.
  edits:
  - cell: panel_chance
    old: / (n * m)
    new: / n
- answer: kappa_by_level
  kind: other-formula-or-idea
  cause: Forgot to subtract the ratio from 1.
  edits:
  - cell: kappa_by_level
    old: 1 - num / den
    new: num / den
- answer: z_by_level
  kind: typing-rounding-or-percentage
  cause: Rounded the standard error to two decimals before dividing by it.
  edits:
  - cell: z_by_level
    old: SE = np.sqrt(2 / (n * m * (m - 1)))
    new: SE = round(np.sqrt(2 / (n * m * (m - 1))), 2)
- answer: hardest_p
  kind: wrong-column-key-or-index
  cause: Indexed the array by the level as in R, so took the next level's p-value.
  edits:
  - cell: hardest_p
    old: hardest_level - 1
    new: hardest_level
