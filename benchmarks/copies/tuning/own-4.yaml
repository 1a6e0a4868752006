homework: pushups
style: plain and terse; dot access, comprehensions, lets numpy give nan, labels read off by eye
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
    p_e = b*e + (1-b)*(1-e)
    p_e
  kappa: |
    kappa = (p_o-p_e)/(1-p_e)
    kappa
  kappa_label: |
    kappa_label = "moderate"
  kappa_by_prevalence: |
    pe = prevalences**2 + (1-prevalences)**2
    kappa_by_prevalence = (p_o-pe)/(1-pe)
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = (p_o-.5)/(1-.5)
    pabak
  agree: |
    def agree(x, y):
        p_o = np.mean(x == y)
        a, b = x.mean(), y.mean()
        p_e = a*b + (1-a)*(1-b)
        return {"p_o": p_o, "p_e": p_e, "kappa": (p_o-p_e)/(1-p_e), "pabak": (p_o-.5)/(1-.5)}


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
    kappa_grid = pd.DataFrame([[agree(graders[a], graders[b])["kappa"] if a != b else np.nan for b in names] for a in names], index=names, columns=names)
    kappa_grid
  mean_kappa: |
    mean_kappa = kappa_grid.drop("D").mean()
    mean_kappa
  anova: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls).fit())
    mean_squares = list(anova.mean_sq)
    anova
  variances: |
    msp, msg, mse = mean_squares
    n, k = len(graders), 5
    variances = [(msp-mse)/k, (msg-mse)/n, mse]
    variances
  icc_all: |
    icc_all = variances[0]/sum(variances)
    icc_all
  icc_without_d: |
    anova2 = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls[calls.grader != "D"]).fit())
    msp, msg, mse = anova2.mean_sq
    v = [(msp-mse)/4, (msg-mse)/n, mse]
    icc_without_d = v[0]/sum(v)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anova2.loc["C(grader)", "PR(>F)"]
    grader_p_without_d
  icc_label: |
    icc_label = "moderate"
  recommendation: |
    recommendation = "d"
  my_calls: |
    my_calls = [1,1,1,0,1,0,0,1,1,1,1,1]
    neighbour_calls = [0,1,0,0,1,0,0,1,0,0,1,1]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = np.nan
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
