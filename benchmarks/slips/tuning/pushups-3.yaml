homework: pushups
style: A terse programmer who writes one-liners and comprehensions.
cells:
  no_reps: |
    no_reps = graders[names].sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders.B, graders.E)
    table_be
  p_o: |
    p_o = (graders.B == graders.E).mean()
    p_o
  p_e: |
    b, e = graders.B.mean(), graders.E.mean()
    p_e = b*e + (1-b)*(1-e)
    p_e
  kappa: |
    kappa = (p_o-p_e)/(1-p_e)
    kappa
  kappa_label: |
    kappa_label = "worse than chance" if kappa < 0 else ["slight", "fair", "moderate", "substantial", "almost perfect"][sum(kappa > t for t in (.2, .4, .6, .8))]
  kappa_by_prevalence: |
    kappa_by_prevalence = 1 - (1-p_o)/(2*prevalences*(1-prevalences))
    kappa_by_prevalence
  pabak: |
    pabak = 2*p_o - 1
    pabak
  agree: |
    def agree(x, y):
        o, u, v = (x == y).mean(), x.mean(), y.mean()
        c = u*v + (1-u)*(1-v)
        return dict(p_o=o, p_e=c, kappa=(o-c)/(1-c) if c < 1 else np.nan, pabak=2*o-1)


    agree(graders["B"], graders["E"])
  kappa_ad: |
    kappa_ad = agree(graders.A, graders.D)["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = agree(graders.A, graders.D)["pabak"]
    pabak_ad
  kappa_grid: |
    kappa_grid = pd.DataFrame({i: {j: np.nan if i == j else agree(graders[i], graders[j])["kappa"] for j in names} for i in names})
    kappa_grid
  mean_kappa: |
    mean_kappa = kappa_grid.drop(columns="D").mean(axis=1)
    mean_kappa
  anova: |
    f = "no_rep ~ C(pushup) + C(grader)"
    anova = sm.stats.anova_lm(smf.ols(f, calls).fit())
    mean_squares = anova.mean_sq.tolist()
    anova
  variances: |
    mp, mg, me = mean_squares
    n, k = graders[names].shape
    variances = [(mp-me)/k, (mg-me)/n, me]
    variances
  icc_all: |
    icc_all = variances[0]/sum(variances)
    icc_all
  icc_without_d: |
    a4 = sm.stats.anova_lm(smf.ols(f, calls[calls.grader != "D"]).fit())
    p, g, r = a4.mean_sq
    icc_without_d = (p-r)/(p + 3*r + 4*(g-r)/n)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = a4["PR(>F)"].iloc[1]
    grader_p_without_d
  icc_label: |
    icc_label = "excellent" if icc_without_d > .9 else "good" if icc_without_d >= .75 else "moderate" if icc_without_d >= .5 else "poor"
  my_calls: |
    my_calls = [1, 1, 1, 0, 1, 0, 0, 1, 1, 1, 1, 0]
    neighbour_calls = [0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1]
  our_kappa: |
    our_kappa = agree(*map(pd.Series, (my_calls, neighbour_calls)))["kappa"]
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
- answer: no_reps
  kind: other-formula-or-idea
  cause: Counted the zeros, reading 0 as "no rep".
  edits:
  - cell: no_reps
    old: graders[names].sum()
    new: (graders[names] == 0).sum()
- answer: p_o
  kind: brackets-or-operator
  cause: Used & instead of ==, so counted only the reps that both called no rep.
  edits:
  - cell: p_o
    old: B == graders
    new: B & graders
- answer: p_e
  kind: brackets-or-operator
  cause: Wrote 1 - b*e where (1-b)*(1-e) was meant.
  edits:
  - cell: p_e
    old: (1-b)*(1-e)
    new: (1-b*e)
- answer: kappa
  kind: brackets-or-operator
  cause: Left out the brackets round the denominator.
  edits:
  - cell: kappa
    old: /(1-p_e)
    new: /1-p_e
- answer: pabak
  kind: stale-or-wrong-variable
  cause: Put kappa instead of p_o into the shortcut for PABAK.
  edits:
  - cell: pabak
    old: 2*p_o
    new: 2*kappa
- answer: agree
  kind: wrong-column-key-or-index
  cause: Took both rates from x.
  edits:
  - cell: agree
    old: y.mean()
    new: x.mean()
- answer: kappa_grid
  kind: typing-rounding-or-percentage
  cause: Rounded the grid to two decimals to make it easier to read.
  edits:
  - cell: kappa_grid
    old: for i in names})
    new: for i in names}).round(2)
- answer: mean_kappa
  kind: other-formula-or-idea
  cause: Averaged each whole row, forgetting to leave out the kappas with D.
  edits:
  - cell: mean_kappa
    old: .drop(columns="D")
    new: ''
- answer: mean_squares
  kind: wrong-column-key-or-index
  cause: Took the sum_sq column instead of mean_sq.
  edits:
  - cell: anova
    old: anova.mean_sq
    new: anova.sum_sq
- answer: variances
  kind: n-k-or-off-by-one
  cause: Took k from the shape of the whole table, which counts the pushup column as a sixth grader.
  edits:
  - cell: variances
    old: graders[names].shape
    new: graders.shape
- answer: grader_p_without_d
  kind: stale-or-wrong-variable
  cause: Read the p-value from the first ANOVA, which still includes D.
  edits:
  - cell: grader_p_without_d
    old: a4[
    new: anova[
- answer: our_kappa
  kind: typing-rounding-or-percentage
  cause: Rounded the kappa to one decimal.
  edits:
  - cell: our_kappa
    old: '["kappa"]'
    new: '["kappa"].round(1)'
