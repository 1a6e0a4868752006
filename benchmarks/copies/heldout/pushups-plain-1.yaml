homework: pushups
style: short pandas, follows the prompts, no comments
cells:
  no_reps: |
    no_reps = graders[names].sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders["B"], graders["E"])
    table_be
  p_o: |
    p_o = (graders["B"] == graders["E"]).mean()
    p_o
  p_e: |
    b = graders["B"].mean()
    e = graders["E"].mean()
    p_e = b * e + (1 - b) * (1 - e)
    p_e
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    kappa
  kappa_label: |
    kappa_label = "moderate"
  kappa_by_prevalence: |
    pe_prev = prevalences**2 + (1 - prevalences)**2
    kappa_by_prevalence = (p_o - pe_prev) / (1 - pe_prev)
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = (p_o - 0.5) / (1 - 0.5)
    pabak
  agree: |
    def agree(x, y):
        p_o = (x == y).mean()
        a = x.mean()
        b = y.mean()
        p_e = a * b + (1 - a) * (1 - b)
        if p_e == 1:
            kappa = float("nan")
        else:
            kappa = (p_o - p_e) / (1 - p_e)
        pabak = (p_o - 0.5) / (1 - 0.5)
        return {"p_o": p_o, "p_e": p_e, "kappa": kappa, "pabak": pabak}


    agree(graders["B"], graders["E"])
  kappa_ad: |
    kappa_ad = agree(graders["A"], graders["D"])["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = agree(graders["A"], graders["D"])["pabak"]
    pabak_ad
  who_catches_d: |
    who_catches_d = "b"
  kappa_grid: |
    kappa_grid = pd.DataFrame(np.nan, index=names, columns=names)
    for i in names:
        for j in names:
            if i != j:
                kappa_grid.loc[i, j] = agree(graders[i], graders[j])["kappa"]
    kappa_grid
  mean_kappa: |
    mean_kappa = kappa_grid[["A", "B", "C", "E"]].mean(axis=1)
    mean_kappa
  mean_squares: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls).fit())
    mean_squares = list(anova["mean_sq"])
    anova
  variances: |
    n = len(graders)
    k = 5
    variances = [(mean_squares[0] - mean_squares[2]) / k, (mean_squares[1] - mean_squares[2]) / n, mean_squares[2]]
    variances
  icc_all: |
    icc_all = variances[0] / sum(variances)
    icc_all
  icc_without_d: |
    calls2 = calls[calls["grader"] != "D"]
    anova2 = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls2).fit())
    ms2 = list(anova2["mean_sq"])
    variances2 = [(ms2[0] - ms2[2]) / 4, (ms2[1] - ms2[2]) / n, ms2[2]]
    icc_without_d = variances2[0] / sum(variances2)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anova2.loc["C(grader)", "PR(>F)"]
    grader_p_without_d
  icc_label: |
    icc_label = "moderate"
  recommendation: |
    recommendation = "d"
  my_calls: |
    my_calls = [1, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1]
    neighbour_calls = [0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = float("nan")
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
