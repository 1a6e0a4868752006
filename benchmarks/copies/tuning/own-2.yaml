homework: pushups
style: plain; the obvious pandas route with named intermediate steps and labels read off by eye
cells:
  no_reps: |
    no_reps = graders[["A", "B", "C", "D", "E"]].sum()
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
    p_e = b*e + (1-b)*(1-e)
    p_e
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    kappa
  kappa_label: |
    kappa_label = "moderate"
  kappa_by_prevalence: |
    kappa_by_prevalence = []
    for p in prevalences:
        pe = p*p + (1-p)*(1-p)
        kappa_by_prevalence.append((p_o - pe) / (1 - pe))
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = 2*p_o - 1
    pabak
  agree: |
    def agree(x, y):
        po = (x == y).mean()
        pe = x.mean()*y.mean() + (1-x.mean())*(1-y.mean())
        k = (po - pe) / (1 - pe) if pe != 1 else float("nan")
        return {"p_o": po, "p_e": pe, "kappa": k, "pabak": 2*po - 1}


    agree(graders["B"], graders["E"])
  kappa_ad: |
    ad = agree(graders["A"], graders["D"])
    kappa_ad = ad["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = ad["pabak"]
    pabak_ad
  who_catches_d: |
    who_catches_d = "b"
  kappa_grid: |
    kappa_grid = pd.DataFrame(index=names, columns=names, dtype=float)
    for g1 in names:
        for g2 in names:
            if g1 != g2:
                kappa_grid.loc[g1, g2] = agree(graders[g1], graders[g2])["kappa"]
    kappa_grid
  mean_kappa: |
    mean_kappa = kappa_grid.drop(columns="D").mean(axis=1)
    mean_kappa
  anova: |
    model = smf.ols("no_rep ~ C(pushup) + C(grader)", data=calls).fit()
    anova = sm.stats.anova_lm(model)
    mean_squares = anova["mean_sq"].tolist()
    anova
  variances: |
    ms_pushup, ms_grader, ms_error = mean_squares
    n = len(graders)
    k = len(names)
    var_pushup = (ms_pushup - ms_error) / k
    var_grader = (ms_grader - ms_error) / n
    variances = [var_pushup, var_grader, ms_error]
    variances
  icc_all: |
    icc_all = var_pushup / sum(variances)
    icc_all
  icc_without_d: |
    calls2 = calls[calls["grader"] != "D"]
    model2 = smf.ols("no_rep ~ C(pushup) + C(grader)", data=calls2).fit()
    anova2 = sm.stats.anova_lm(model2)
    ms_pushup2, ms_grader2, ms_error2 = anova2["mean_sq"].tolist()
    var_pushup2 = (ms_pushup2 - ms_error2) / 4
    var_grader2 = (ms_grader2 - ms_error2) / n
    icc_without_d = var_pushup2 / (var_pushup2 + var_grader2 + ms_error2)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anova2["PR(>F)"]["C(grader)"]
    grader_p_without_d
  icc_label: |
    icc_label = "moderate"
  recommendation: |
    recommendation = "d"
  my_calls: |
    my_calls = [0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0]
    neighbour_calls = [1, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 1]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = float("nan")
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
