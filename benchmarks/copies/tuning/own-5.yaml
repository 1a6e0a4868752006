homework: pushups
style: plain and careful; long names, comments, if-chains for the labels, a loop for the means
cells:
  no_reps: |
    # 1 = no rep, so the sum is the count
    no_reps = graders[names].sum(axis=0)
    no_reps
  table_be: |
    table_be = pd.crosstab(index=graders["B"], columns=graders["E"])
    table_be
  p_o: |
    same_call = graders["B"] == graders["E"]
    p_o = same_call.mean()
    p_o
  p_e: |
    b = graders["B"].mean()
    e = graders["E"].mean()
    both_no_rep = b * e
    both_good = (1 - b) * (1 - e)
    p_e = both_no_rep + both_good
    p_e
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    kappa
  kappa_label: |
    if kappa < 0:
        kappa_label = "worse than chance"
    elif kappa <= 0.2:
        kappa_label = "slight"
    elif kappa <= 0.4:
        kappa_label = "fair"
    elif kappa <= 0.6:
        kappa_label = "moderate"
    elif kappa <= 0.8:
        kappa_label = "substantial"
    else:
        kappa_label = "almost perfect"
  kappa_by_prevalence: |
    chance_agreements = prevalences ** 2 + (1 - prevalences) ** 2
    kappa_by_prevalence = (p_o - chance_agreements) / (1 - chance_agreements)
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    p_e_half = 0.5 * 0.5 + 0.5 * 0.5
    pabak = (p_o - p_e_half) / (1 - p_e_half)
    pabak
  agree: |
    def agree(x, y):
        observed = (x == y).mean()
        x_rate = x.mean()
        y_rate = y.mean()
        expected = x_rate * y_rate + (1 - x_rate) * (1 - y_rate)
        result = {}
        result["p_o"] = observed
        result["p_e"] = expected
        # can't divide by zero
        if expected == 1:
            result["kappa"] = float("nan")
        else:
            result["kappa"] = (observed - expected) / (1 - expected)
        result["pabak"] = (observed - 0.5) / (1 - 0.5)
        return result


    agree(graders["B"], graders["E"])
  kappa_ad: |
    results_ad = agree(graders["A"], graders["D"])
    kappa_ad = results_ad["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = results_ad["pabak"]
    pabak_ad
  who_catches_d: |
    who_catches_d = "b"
  kappa_grid: |
    kappa_grid = pd.DataFrame(np.nan, index=names, columns=names)
    for first in names:
        for second in names:
            if first == second:
                continue
            pair = agree(graders[first], graders[second])
            kappa_grid.loc[first, second] = pair["kappa"]
    kappa_grid
  mean_kappa: |
    mean_kappa = {}
    for name in names:
        others = [other for other in ["A", "B", "C", "E"] if other != name]
        mean_kappa[name] = kappa_grid.loc[name, others].mean()
    mean_kappa = pd.Series(mean_kappa)
    mean_kappa
  anova: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls).fit())
    mean_squares = [anova.loc["C(pushup)", "mean_sq"], anova.loc["C(grader)", "mean_sq"], anova.loc["Residual", "mean_sq"]]
    anova
  variances: |
    n = calls["pushup"].nunique()
    k = calls["grader"].nunique()
    sigma_pushup = (mean_squares[0] - mean_squares[2]) / k
    sigma_grader = (mean_squares[1] - mean_squares[2]) / n
    sigma_error = mean_squares[2]
    variances = [sigma_pushup, sigma_grader, sigma_error]
    variances
  icc_all: |
    icc_all = sigma_pushup / sum(variances)
    icc_all
  icc_without_d: |
    calls_without_d = calls[calls["grader"] != "D"]
    anova_without_d = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls_without_d).fit())
    ms_pushup = anova_without_d.loc["C(pushup)", "mean_sq"]
    ms_grader = anova_without_d.loc["C(grader)", "mean_sq"]
    ms_error = anova_without_d.loc["Residual", "mean_sq"]
    # only 4 graders now
    variances_without_d = [(ms_pushup - ms_error) / (k - 1), (ms_grader - ms_error) / n, ms_error]
    icc_without_d = variances_without_d[0] / sum(variances_without_d)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anova_without_d.loc["C(grader)", "PR(>F)"]
    grader_p_without_d
  icc_label: |
    if icc_without_d < 0.5:
        icc_label = "poor"
    elif icc_without_d < 0.75:
        icc_label = "moderate"
    elif icc_without_d <= 0.9:
        icc_label = "good"
    else:
        icc_label = "excellent"
  recommendation: |
    recommendation = "d"
  my_calls: |
    my_calls = [0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 1]
    neighbour_calls = [0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0]
  our_kappa: |
    our_results = agree(pd.Series(my_calls), pd.Series(neighbour_calls))
    our_kappa = our_results["kappa"]
    our_kappa
  sandwich_kappa: |
    # p_o = 1 and p_e = 1, so 0/0
    sandwich_kappa = float("nan")
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
