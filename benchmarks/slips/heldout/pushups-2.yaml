homework: pushups
style: NumPy arrays, positions and vector arithmetic
cells:
  no_reps: |
    X = graders[names].to_numpy()
    no_reps = dict(zip(names, X.sum(axis=0)))
    no_reps
  table_be: |
    xb, xe = X[:, 1], X[:, 4]
    table_be = np.array([[np.sum((xb == i) & (xe == j)) for j in (0, 1)] for i in (0, 1)])
    table_be
  p_o: |
    p_o = np.trace(table_be) / table_be.sum()
    p_o
  p_e: |
    row_share = table_be.sum(axis=1) / table_be.sum()
    col_share = table_be.sum(axis=0) / table_be.sum()
    p_e = np.dot(row_share, col_share)
    p_e
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    kappa
  kappa_label: |
    words = ["slight", "fair", "moderate", "substantial", "almost perfect"]
    kappa_label = "worse than chance" if kappa < 0 else words[np.searchsorted([0.2, 0.4, 0.6, 0.8], kappa)]
  kappa_by_prevalence: |
    pe_curve = prevalences**2 + (1 - prevalences)**2
    kappa_by_prevalence = (p_o - pe_curve) / (1 - pe_curve)
    kappa_by_prevalence
  pabak: |
    pabak = 2 * p_o - 1
    pabak
  agree: |
    def agree(x, y):
        x, y = np.asarray(x), np.asarray(y)
        po = np.mean(x == y)
        pe = x.mean() * y.mean() + (1 - x.mean()) * (1 - y.mean())
        kap = (po - pe) / (1 - pe) if pe < 1 else np.nan
        return {"p_o": po, "p_e": pe, "kappa": kap, "pabak": 2 * po - 1}


    agree(graders["B"], graders["E"])
  kappa_ad: |
    ad = agree(graders["A"], graders["D"])
    kappa_ad = ad["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = ad["pabak"]
    pabak_ad
  kappa_grid: |
    G = np.full((5, 5), np.nan)
    for i in range(5):
        for j in range(i + 1, 5):
            G[i, j] = G[j, i] = agree(graders[names[i]], graders[names[j]])["kappa"]
    kappa_grid = pd.DataFrame(G, index=names, columns=names)
    kappa_grid
  mean_kappa: |
    mean_kappa = pd.Series(np.nanmean(G[:, [0, 1, 2, 4]], axis=1), index=names)
    mean_kappa
  mean_squares: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + grader", calls).fit())
    ms = anova["mean_sq"].to_numpy()
    mean_squares = ms.tolist()
    anova
  variances: |
    n, k = X.shape
    variances = [(ms[0] - ms[2]) / k, (ms[1] - ms[2]) / n, ms[2]]
    variances
  icc_all: |
    icc_all = variances[0] / np.sum(variances)
    icc_all
  icc_without_d: |
    anova4 = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + grader", calls[calls.grader != "D"]).fit())
    ms4 = anova4["mean_sq"].to_numpy()
    v4 = np.array([(ms4[0] - ms4[2]) / (k - 1), (ms4[1] - ms4[2]) / n, ms4[2]])
    icc_without_d = v4[0] / v4.sum()
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anova4["PR(>F)"].to_numpy()[1]
    grader_p_without_d
  icc_label: |
    icc_label = "excellent" if icc_without_d > 0.9 else ["poor", "moderate", "good"][np.digitize(icc_without_d, [0.5, 0.75])]
  my_calls: |
    my_calls = [0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1]
    neighbour_calls = [1, 1, 1, 0, 1, 0, 1, 1, 0, 0, 1, 0]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = np.nan
    sandwich_kappa
  why_kappa_falls: |
    why_kappa_falls = "c"
  who_catches_d: |
    who_catches_d = "b"
  recommendation: |
    recommendation = "d"
  why_mixed_is_one: |
    why_mixed_is_one = "a"
slips:
- answer: table_be
  kind: wrong-column-key-or-index
  cause: Took column 2 for B, counting from 1, and so tabulated C against E.
  edits:
  - cell: table_be
    old: X[:, 1]
    new: X[:, 2]
- answer: p_e
  kind: wrong-column-key-or-index
  cause: Summed along the same axis twice, so B's shares were used for both graders.
  edits:
  - cell: p_e
    old: sum(axis=0)
    new: sum(axis=1)
- answer: kappa
  kind: typing-rounding-or-percentage
  cause: Rounded p_o and p_e to one decimal before putting them in the formula.
  edits:
  - cell: kappa
    old: (p_o - p_e) / (1 - p_e)
    new: (round(p_o, 1) - round(p_e, 1)) / (1 - round(p_e, 1))
- answer: kappa_by_prevalence
  kind: brackets-or-operator
  cause: Typed *2 instead of **2 for both squares.
  edits:
  - cell: kappa_by_prevalence
    old: prevalences**2 + (1 - prevalences)**2
    new: prevalences*2 + (1 - prevalences)*2
- answer: agree
  kind: stale-or-wrong-variable
  cause: Used the notebook's p_o for B and E in the function's PABAK instead of the local po.
  edits:
  - cell: agree
    old: 2 * po - 1
    new: 2 * p_o - 1
- answer: mean_kappa
  kind: wrong-column-key-or-index
  cause: Listed positions 0 to 3, which drops E's column instead of D's.
  edits:
  - cell: mean_kappa
    old: '[0, 1, 2, 4]'
    new: '[0, 1, 2, 3]'
- answer: mean_squares
  kind: other-formula-or-idea
  cause: Left C() off pushup, so the push-up number was fitted as a slope.
  edits:
  - cell: mean_squares
    old: C(pushup)
    new: pushup
- answer: variances
  kind: n-k-or-off-by-one
  cause: Unpacked the shape as k, n, which swapped the numbers of reps and graders.
  edits:
  - cell: variances
    old: n, k = X.shape
    new: k, n = X.shape
- answer: icc_all
  kind: other-formula-or-idea
  cause: Left the graders' variance out of the total.
  edits:
  - cell: icc_all
    old: np.sum(variances)
    new: (variances[0] + variances[2])
- answer: icc_without_d
  kind: two-slips
  cause: Kept k at five without D, and also read the mean squares of the old ANOVA.
  edits:
  - cell: icc_without_d
    old: (k - 1)
    new: k
  - cell: icc_without_d
    old: anova4["mean_sq"]
    new: anova["mean_sq"]
