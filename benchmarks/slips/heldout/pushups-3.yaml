homework: pushups
style: pandas method chains with labels
cells:
  no_reps: |
    no_reps = graders[names].sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders["B"], graders["E"])
    table_be
  p_o: |
    p_o = graders["B"].eq(graders["E"]).mean()
    p_o
  p_e: |
    p_e = graders["B"].value_counts(normalize=True).mul(graders["E"].value_counts(normalize=True)).sum()
    p_e
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    kappa
  kappa_label: |
    kappa_label = str(pd.cut([kappa], [-np.inf, -1e-12, 0.2, 0.4, 0.6, 0.8, np.inf], labels=["worse than chance", "slight", "fair", "moderate", "substantial", "almost perfect"])[0])
  kappa_by_prevalence: |
    kappa_by_prevalence = (
        pd.Series(prevalences)
        .map(lambda p: p**2 + (1 - p)**2)
        .map(lambda pe: (p_o - pe) / (1 - pe))
        .tolist()
    )
    kappa_by_prevalence
  pabak: |
    pabak = (p_o - 0.5) / 0.5
    pabak
  agree: |
    def agree(x, y):
        obs = x.reset_index(drop=True).eq(y.reset_index(drop=True)).mean()
        exp = x.value_counts(normalize=True).mul(y.value_counts(normalize=True), fill_value=0).sum()
        return {
            "p_o": obs,
            "p_e": exp,
            "kappa": np.nan if exp == 1 else (obs - exp) / (1 - exp),
            "pabak": (obs - 0.5) / 0.5,
        }


    agree(graders["B"], graders["E"])
  kappa_ad: |
    kappa_ad = agree(graders.A, graders.D)["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = agree(graders.A, graders.D)["pabak"]
    pabak_ad
  kappa_grid: |
    kappa_grid = pd.DataFrame(
        {c: {r: agree(graders[r], graders[c])["kappa"] for r in names} for c in names}
    ).mask(np.eye(5, dtype=bool))
    kappa_grid
  mean_kappa: |
    mean_kappa = kappa_grid.drop(columns="D").mean(axis=1)
    mean_kappa
  mean_squares: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", data=calls).fit())
    mean_squares = anova["mean_sq"].tolist()
    anova
  variances: |
    ms_p, ms_g, ms_e = mean_squares
    variances = [(ms_p - ms_e) / calls["grader"].nunique(), (ms_g - ms_e) / calls["pushup"].nunique(), ms_e]
    variances
  icc_all: |
    icc_all = pd.Series(variances).pipe(lambda v: v / v.sum()).iloc[0]
    icc_all
  icc_without_d: |
    no_d = calls.query("grader != 'D'")
    anova_no_d = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", data=no_d).fit())
    mp, mg, me = anova_no_d["mean_sq"]
    parts = pd.Series({"pushup": (mp - me) / no_d["grader"].nunique(), "grader": (mg - me) / no_d["pushup"].nunique(), "error": me})
    icc_without_d = parts["pushup"] / parts.sum()
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anova_no_d.loc["C(grader)", "PR(>F)"]
    grader_p_without_d
  icc_label: |
    icc_label = str(pd.cut([icc_without_d], [-np.inf, 0.5, 0.75, 0.9, np.inf], right=False, labels=["poor", "moderate", "good", "excellent"])[0])
  my_calls: |
    my_calls = [1, 1, 1, 0, 1, 0, 0, 1, 1, 1, 1, 1]
    neighbour_calls = [0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = agree(pd.Series([0] * 12), pd.Series([0] * 12))["kappa"]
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
  cause: Used count(), which counts all the calls, instead of sum().
  edits:
  - cell: no_reps
    old: .sum()
    new: .count()
- answer: table_be
  kind: wrong-column-key-or-index
  cause: Gave crosstab E first, so E is in the rows.
  edits:
  - cell: table_be
    old: graders["B"], graders["E"]
    new: graders["E"], graders["B"]
- answer: p_o
  kind: typing-rounding-or-percentage
  cause: Gave the observed agreement as a percentage.
  edits:
  - cell: p_o
    old: .mean()
    new: .mean() * 100
- answer: pabak
  kind: brackets-or-operator
  cause: Left out the brackets, so only 0.5 was divided by 0.5.
  edits:
  - cell: pabak
    old: (p_o - 0.5) / 0.5
    new: p_o - 0.5 / 0.5
- answer: agree
  kind: brackets-or-operator
  cause: Left the brackets off the denominator of kappa in the function.
  edits:
  - cell: agree
    old: / (1 - exp)
    new: / 1 - exp
- answer: kappa_grid
  kind: wrong-column-key-or-index
  cause: Filled the grid from the "pabak" key.
  edits:
  - cell: kappa_grid
    old: '["kappa"]'
    new: '["pabak"]'
- answer: mean_kappa
  kind: other-formula-or-idea
  cause: Averaged whole rows, leaving D's column in.
  edits:
  - cell: mean_kappa
    old: .drop(columns="D")
    new: ''
- answer: mean_squares
  kind: wrong-column-key-or-index
  cause: Took the sum_sq column instead of mean_sq.
  edits:
  - cell: mean_squares
    old: '"mean_sq"'
    new: '"sum_sq"'
- answer: variances
  kind: n-k-or-off-by-one
  cause: Used the number of rows of the long table as n.
  edits:
  - cell: variances
    old: calls["pushup"].nunique()
    new: len(calls)
- answer: grader_p_without_d
  kind: stale-or-wrong-variable
  cause: Read the p-value from the first ANOVA, which still has D.
  edits:
  - cell: grader_p_without_d
    old: anova_no_d
    new: anova
- answer: p_o
  kind: changed-table
  cause: Dropped repeated rows of calls from graders in place, believing them to be duplicates, before finding the agreement.
  edits:
  - cell: p_o
    old: 'p_o = '
    new: "graders.drop_duplicates(subset=names, inplace=True)\np_o = "
