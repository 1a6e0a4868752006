homework: pushups
style: dot access, np.mean, unpacks tuples
cells:
  no_reps: |
    no_reps = graders.drop(columns="pushup").sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders.B, graders.E)
    table_be
  p_o: |
    p_o = np.mean(graders.B == graders.E)
    p_o
  p_e: |
    b, e = graders.B.mean(), graders.E.mean()
    p_e = b*e + (1 - b)*(1 - e)
    p_e
  kappa: |
    kappa = (p_o - p_e)/(1 - p_e)
    kappa
  kappa_label: |
    kappa_label = "substantial"
  kappa_by_prevalence: |
    chance = prevalences**2 + (1 - prevalences)**2
    kappa_by_prevalence = (p_o - chance)/(1 - chance)
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = 2*p_o - 1
    pabak
  agree: |
    def agree(x, y):
        po = np.mean(x == y)
        pe = x.mean()*y.mean() + (1 - x.mean())*(1 - y.mean())
        kap = (po - pe)/(1 - pe) if pe < 1 else np.nan
        return {"p_o": po, "p_e": pe, "kappa": kap, "pabak": 2*po - 1}


    agree(graders["B"], graders["E"])
  kappa_ad: |
    kappa_ad = agree(graders.A, graders.D)["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = agree(graders.A, graders.D)["pabak"]
    pabak_ad
  who_catches_d: |
    who_catches_d = "b"
  kappa_grid: |
    kappa_grid = pd.DataFrame(index=names, columns=names)
    for row in names:
        for col in names:
            if row != col:
                kappa_grid.loc[row, col] = agree(graders[row], graders[col])["kappa"]
    kappa_grid = kappa_grid.astype(float)
    kappa_grid
  mean_kappa: |
    mean_kappa = kappa_grid.drop(columns="D").mean(axis=1)  # mean skips NaN
    mean_kappa
  mean_squares: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + grader", calls).fit())
    mean_squares = anova["mean_sq"].tolist()
    # put in the order asked for
    mean_squares = anova.loc[["C(pushup)", "grader", "Residual"], "mean_sq"].tolist()
    anova
  variances: |
    ms_pushup, ms_grader, ms_error = mean_squares
    n, k = len(graders), len(names)
    variances = [(ms_pushup - ms_error)/k, (ms_grader - ms_error)/n, ms_error]
    variances
  icc_all: |
    icc_all = variances[0]/np.sum(variances)
    icc_all
  icc_without_d: |
    no_d = calls[calls.grader != "D"]
    anova_d = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + grader", no_d).fit())
    msp, msg, mse = anova_d.loc[["C(pushup)", "grader", "Residual"], "mean_sq"]
    var_d = [(msp - mse)/(k - 1), (msg - mse)/n, mse]
    icc_without_d = var_d[0]/np.sum(var_d)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anova_d.loc["grader", "PR(>F)"]
    grader_p_without_d
  icc_label: |
    icc_label = "moderate"
  recommendation: |
    recommendation = "d"
  my_calls: |
    my_calls = [1, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1, 0]
    neighbour_calls = [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = np.nan
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
