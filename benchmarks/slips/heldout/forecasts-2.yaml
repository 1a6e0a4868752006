homework: forecasts
style: NumPy arrays, broadcasting and positions
cells:
  days_at_level: |
    truth = forecasts["observed"].to_numpy()
    days_at_level = np.bincount(truth, minlength=5)[1:]
    days_at_level
  table_a: |
    table_a = pd.crosstab(forecasts["A"], forecasts["observed"]).reindex(index=levels, columns=levels, fill_value=0)
    table_a
  share_correct: |
    T = table_a.to_numpy()
    P = T / T.sum()
    share_correct = np.trace(P)
    share_correct
  chance_correct: |
    r = P.sum(axis=1)
    c = P.sum(axis=0)
    chance_correct = r @ c
    chance_correct
  heidke: |
    heidke = (share_correct - chance_correct) / (1 - chance_correct)
    heidke
  lazy_correct: |
    lazy_correct = c.max()
    lazy_correct
  credit: |
    L = np.array(levels)
    gap = L[:, None] - L[None, :]
    credit = 1 - np.abs(gap) / 3
    credit
  kappa_linear: |
    E = np.outer(r, c)
    po_w = np.sum(credit * P)
    pe_w = np.sum(credit * E)
    kappa_linear = (po_w - pe_w) / (1 - pe_w)
    kappa_linear
  kappa_quadratic: |
    W2 = 1 - (gap / 3) ** 2
    po_q = np.sum(W2 * P)
    pe_q = np.sum(W2 * E)
    kappa_quadratic = (po_q - pe_q) / (1 - pe_q)
    kappa_quadratic
  cohen: |
    def cohen(x, y):
        x, y = np.asarray(x), np.asarray(y)
        po = np.mean(x == y)
        px = np.bincount(x, minlength=5) / len(x)
        py = np.bincount(y, minlength=5) / len(y)
        pe = px @ py
        return (po - pe) / (1 - pe)


    cohen(forecasts["A"], forecasts["observed"])
  pair_kappas: |
    K = np.array([[cohen(forecasts[a], forecasts[b]) for b in analysts] for a in analysts])
    np.fill_diagonal(K, np.nan)
    pair_kappas = pd.DataFrame(K, index=analysts, columns=analysts)
    pair_kappas
  light_kappa: |
    light_kappa = K[np.triu_indices(4, k=1)].mean()
    light_kappa
  altman_label: |
    altman_label = ["poor", "fair", "moderate", "good", "very good"][np.searchsorted([0.2, 0.4, 0.6, 0.8], light_kappa)]
  panel_agreement: |
    V = votes.to_numpy()
    n, m = panel.shape
    panel_agreement = np.mean((V * (V - 1)).sum(axis=1) / (m * (m - 1)))
    panel_agreement
  panel_chance: |
    s = V.sum(axis=0) / (n * m)
    panel_chance = np.sum(s**2)
    panel_chance
  panel_kappa: |
    panel_kappa = (panel_agreement - panel_chance) / (1 - panel_chance)
    panel_kappa
  kappa_by_level: |
    kappa_by_level = 1 - (V * (m - V)).sum(axis=0) / (n * m * (m - 1) * s * (1 - s))
    kappa_by_level
  hardest_level: |
    hardest_level = int(np.argmin(kappa_by_level)) + 1
    hardest_level
  z_by_level: |
    SE = np.sqrt(2 / (n * m * (m - 1)))
    z_by_level = kappa_by_level / SE
    z_by_level
  hardest_p: |
    p = 2 * norm.sf(np.abs(z_by_level))
    hardest_p = p[hardest_level - 1]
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
  cause: Kept the first four bins of bincount, which are levels 0 to 3.
  edits:
  - cell: days_at_level
    old: '[1:]'
    new: '[:4]'
- answer: chance_correct
  kind: wrong-column-key-or-index
  cause: Summed along axis 0 for both margins, so the weather's shares were multiplied by themselves.
  edits:
  - cell: chance_correct
    old: r = P.sum(axis=1)
    new: r = P.sum(axis=0)
- answer: lazy_correct
  kind: stale-or-wrong-variable
  cause: Took the largest entry of the joint table P instead of the observed shares c.
  edits:
  - cell: lazy_correct
    old: c.max()
    new: P.max()
- answer: credit
  kind: n-k-or-off-by-one
  cause: Divided the gap by the number of levels, 4, instead of 3.
  edits:
  - cell: credit
    old: / 3
    new: / 4
- answer: kappa_linear
  kind: brackets-or-operator
  cause: Used the matrix product @ instead of the cell-by-cell product in both sums.
  edits:
  - cell: kappa_linear
    old: credit * P
    new: credit @ P
  - cell: kappa_linear
    old: credit * E
    new: credit @ E
- answer: kappa_quadratic
  kind: brackets-or-operator
  cause: Squared the whole linear credit instead of only the scaled gap.
  edits:
  - cell: kappa_quadratic
    old: 1 - (gap / 3) ** 2
    new: (1 - gap / 3) ** 2
- answer: light_kappa
  kind: typing-rounding-or-percentage
  cause: Rounded Light's kappa to one decimal to look it up on the scale.
  edits:
  - cell: light_kappa
    old: .mean()
    new: .mean().round(1)
- answer: panel_agreement
  kind: wrong-column-key-or-index
  cause: Summed over the days instead of over the levels before taking the mean.
  edits:
  - cell: panel_agreement
    old: axis=1
    new: axis=0
- answer: hardest_level
  kind: n-k-or-off-by-one
  cause: Gave the position from argmin without adding 1.
  edits:
  - cell: hardest_level
    old: ' + 1'
    new: ''
- answer: hardest_p
  kind: other-formula-or-idea
  cause: Gave the one-sided p-value.
  edits:
  - cell: hardest_p
    old: 2 * norm.sf
    new: norm.sf
