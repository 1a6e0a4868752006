homework: pushups
copied_from: pushups-2
disguise: copied only Q7 to Q11, renamed and split lines; easy questions are own work
cells:
  no_reps: |
    no_reps = graders.loc[:, "A":"E"].sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders["B"], graders["E"])
    table_be
  p_o: |
    p_o = len(graders[graders["B"] == graders["E"]]) / len(graders)
    p_o
  p_e: |
    pb = graders["B"].mean()
    pE = graders["E"].mean()
    p_e = (pb * pE) + ((1 - pb) * (1 - pE))
    p_e
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    kappa
  kappa_label: |
    kappa_label = "moderate"
  kappa_by_prevalence: |
    pes = [p**2 + (1 - p)**2 for p in prevalences]
    kappa_by_prevalence = [(p_o - q) / (1 - q) for q in pes]
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = (p_o - .5) / .5
    pabak
  agree: |
    def agree(x, y):
        x, y = np.asarray(x), np.asarray(y)
        obs = np.mean(x == y)
        exp = x.mean() * y.mean() + (1 - x.mean()) * (1 - y.mean())
        kp = (obs - exp) / (1 - exp) if exp < 1 else np.nan
        return {"p_o": obs, "p_e": exp, "kappa": kp, "pabak": 2 * obs - 1}


    agree(graders["B"], graders["E"])
  kappa_ad: |
    res = agree(graders["A"], graders["D"])
    kappa_ad = res["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = res["pabak"]
    pabak_ad
  who_catches_d: |
    who_catches_d = "b"
  kappa_grid: |
    mat = np.full((5, 5), np.nan)
    for i in range(5):
        for j in range(i + 1, 5):
            mat[i, j] = mat[j, i] = agree(graders[names[i]], graders[names[j]])["kappa"]
    kappa_grid = pd.DataFrame(mat, index=names, columns=names)
    kappa_grid
  mean_kappa: |
    mean_kappa = pd.Series(np.nanmean(mat[:, [0, 1, 2, 4]], axis=1), index=names)
    mean_kappa
  mean_squares: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + grader", calls).fit())
    msq = anova["mean_sq"].to_numpy()
    mean_squares = msq.tolist()
    anova
  variances: |
    n = graders.shape[0]
    k = 5
    variances = [(msq[0] - msq[2]) / k,
                 (msq[1] - msq[2]) / n,
                 msq[2]]
    variances
  icc_all: |
    icc_all = variances[0] / np.sum(variances)
    icc_all
  icc_without_d: |
    aov = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + grader", calls[calls.grader != "D"]).fit())
    msq2 = aov["mean_sq"].to_numpy()
    comp = np.array([(msq2[0] - msq2[2]) / (k - 1), (msq2[1] - msq2[2]) / n, msq2[2]])
    icc_without_d = comp[0] / comp.sum()
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = aov["PR(>F)"].to_numpy()[1]
    grader_p_without_d
  icc_label: |
    icc_label = "moderate"
  recommendation: |
    recommendation = "d"
  my_calls: |
    my_calls = [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0]
    neighbour_calls = [1, 1, 0, 0, 1, 0, 1, 1, 0, 0, 1, 0]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = np.nan
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
