homework: pushups
style: An R user new to Python, who thinks in tables, margins and data frames.
cells:
  no_reps: |
    no_reps = graders[names].apply(np.sum, axis=0)  # colSums
    no_reps
  table_be: |
    table_be = pd.crosstab(index=graders.B, columns=graders.E)
    table_be
  p_o: |
    tab = table_be.to_numpy()
    prop = tab / np.sum(tab)  # prop.table
    p_o = np.sum(np.diag(prop))
    p_o
  p_e: |
    row_m = prop.sum(axis=1)
    col_m = prop.sum(axis=0)
    p_e = np.sum(row_m * col_m)
    p_e
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    kappa
  kappa_label: |
    labs = ["worse than chance", "slight", "fair", "moderate", "substantial", "almost perfect"]
    kappa_label = str(pd.cut([kappa], [-np.inf, -1e-12, 0.2, 0.4, 0.6, 0.8, np.inf], labels=labs)[0])
  kappa_by_prevalence: |
    pe_vec = prevalences**2 + (1 - prevalences)**2
    kappa_by_prevalence = (p_o - pe_vec) / (1 - pe_vec)
    kappa_by_prevalence
  pabak: |
    pabak = (p_o - 0.5) / (1 - 0.5)
    pabak
  agree: |
    def agree(x, y):
        po = np.mean(x == y)
        pe = np.mean(x == 1) * np.mean(y == 1) + np.mean(x == 0) * np.mean(y == 0)
        kap = np.nan if pe == 1 else (po - pe) / (1 - pe)
        return(dict(p_o=po, p_e=pe, kappa=kap, pabak=(po - 0.5) / 0.5))


    agree(graders["B"], graders["E"])
  kappa_ad: |
    res_ad = agree(graders.A, graders.D)
    kappa_ad = res_ad["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = res_ad["pabak"]
    pabak_ad
  kappa_grid: |
    mat = np.full((5, 5), np.nan)
    for i in range(0, 5):
        for j in range(0, 5):
            if i != j:
                mat[i, j] = agree(graders[names[i]], graders[names[j]])["kappa"]
    kappa_grid = pd.DataFrame(mat, index=names, columns=names)
    kappa_grid
  mean_kappa: |
    mean_kappa = kappa_grid.iloc[:, [0, 1, 2, 4]].mean(axis=1, skipna=True)  # rowMeans
    mean_kappa
  anova: |
    fit = smf.ols("no_rep ~ C(pushup) + grader", data=calls).fit()
    anova = sm.stats.anova_lm(fit)
    mean_squares = list(anova.iloc[:, 2])
    anova
  variances: |
    n = graders.shape[0]
    k = len(names)
    variances = [(mean_squares[0] - mean_squares[2]) / k,
                 (mean_squares[1] - mean_squares[2]) / n,
                 mean_squares[2]]
    variances
  icc_all: |
    icc_all = variances[0] / np.sum(variances)
    icc_all
  icc_without_d: |
    calls_sub = calls.query("grader != 'D'")
    fit2 = smf.ols("no_rep ~ C(pushup) + grader", data=calls_sub).fit()
    aov2 = sm.stats.anova_lm(fit2)
    ms2 = list(aov2.iloc[:, 2])
    vc2 = [(ms2[0] - ms2[2]) / (k - 1), (ms2[1] - ms2[2]) / n, ms2[2]]
    icc_without_d = vc2[0] / np.sum(vc2)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = aov2.iloc[1, 4]
    grader_p_without_d
  icc_label: |
    icc_label = str(pd.cut([icc_without_d], [-np.inf, 0.5, 0.75, 0.9, np.inf], right=False,
                           labels=["poor", "moderate", "good", "excellent"])[0])
  my_calls: |
    my_calls = [0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1]
    neighbour_calls = [1, 1, 1, 0, 1, 0, 0, 1, 1, 0, 1, 0]
  our_kappa: |
    df = pd.DataFrame({"me": my_calls, "nb": neighbour_calls})
    our_kappa = agree(df.me, df.nb)["kappa"]
    our_kappa
  sandwich_kappa: |
    purist = pd.Series(np.repeat(0, 12))
    sandwich_kappa = agree(purist, purist)["kappa"]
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
  cause: Put E in the rows and B in the columns.
  edits:
  - cell: table_be
    old: index=graders.B, columns=graders.E
    new: index=graders.E, columns=graders.B
- answer: p_o
  kind: typing-rounding-or-percentage
  cause: Rounded the table of proportions to two decimals to read it, and went on with the rounded table.
  edits:
  - cell: p_o
    old: prop = tab / np.sum(tab)
    new: prop = np.round(tab / np.sum(tab), 2)
- answer: kappa_by_prevalence
  kind: brackets-or-operator
  cause: Typed *2 for **2 in both squares.
  edits:
  - cell: kappa_by_prevalence
    old: prevalences**2 + (1 - prevalences)**2
    new: prevalences*2 + (1 - prevalences)*2
- answer: pabak
  kind: brackets-or-operator
  cause: Left out the brackets round the numerator.
  edits:
  - cell: pabak
    old: (p_o - 0.5)
    new: p_o - 0.5
- answer: agree
  kind: edge-case
  cause: Returned a kappa of 1 instead of NaN when chance agreement is 1.
  edits:
  - cell: agree
    old: np.nan if
    new: 1.0 if
- answer: kappa_grid
  kind: n-k-or-off-by-one
  cause: Started both loops at 1 as in R, so A's row and column stay empty.
  edits:
  - cell: kappa_grid
    old: i in range(0, 5)
    new: i in range(1, 5)
  - cell: kappa_grid
    old: j in range(0, 5)
    new: j in range(1, 5)
- answer: mean_kappa
  kind: wrong-column-key-or-index
  cause: Took the first four columns, which keeps D and drops E.
  edits:
  - cell: mean_kappa
    old: '[0, 1, 2, 4]'
    new: '[0, 1, 2, 3]'
- answer: mean_squares
  kind: other-formula-or-idea
  cause: Left pushup numeric in the formula, so it is fitted as a slope.
  edits:
  - cell: anova
    old: C(pushup)
    new: pushup
- answer: variances
  kind: n-k-or-off-by-one
  cause: Took n from the long table, so it is the number of calls and not of reps.
  edits:
  - cell: variances
    old: graders.shape[0]
    new: calls.shape[0]
- answer: icc_all
  kind: wrong-column-key-or-index
  cause: Counted from 1 as in R, so took the graders' variance as the numerator.
  edits:
  - cell: icc_all
    old: variances[0]
    new: variances[1]
- answer: icc_without_d
  kind: stale-or-wrong-variable
  cause: Made the subset without D but fitted the second model to the full calls table.
  edits:
  - cell: icc_without_d
    old: data=calls_sub
    new: data=calls
- answer: grader_p_without_d
  kind: wrong-column-key-or-index
  cause: Read the F column instead of the p-value column.
  edits:
  - cell: grader_p_without_d
    old: iloc[1, 4]
    new: iloc[1, 3]
