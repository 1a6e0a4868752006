homework: pushups
style: a maths major; matrices, traces and the closed-form ICC
cells:
  no_reps: |
    X = graders.set_index("pushup")
    no_reps = X.sum()
    no_reps
  table_be: |
    table_be = X.groupby(["B", "E"]).size().unstack(fill_value=0)
    table_be
  p_o: |
    P = table_be.to_numpy() / len(X)
    p_o = np.trace(P)
    p_o
  p_e: |
    p_e = P.sum(axis=1) @ P.sum(axis=0)
    p_e
  kappa: |
    kappa = 1 - (1 - p_o) / (1 - p_e)
    kappa
  kappa_label: |
    words = ["slight", "fair", "moderate", "substantial", "almost perfect"]
    kappa_label = words[np.searchsorted([0.2, 0.4, 0.6, 0.8], kappa)] if kappa >= 0 else "worse than chance"
  kappa_by_prevalence: |
    # 1 - p_e = 2p(1-p)
    kappa_by_prevalence = 1 - (1 - p_o) / (2 * prevalences * (1 - prevalences))
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = 2 * p_o - 1
    pabak
  agree: |
    def agree(x, y):
        joint = np.bincount(2 * np.asarray(x, int) + np.asarray(y, int), minlength=4).reshape(2, 2) / len(x)
        diag = np.trace(joint)
        indep = joint.sum(1) @ joint.sum(0)
        k = np.nan if indep > 1 - 1e-12 else 1 - (1 - diag) / (1 - indep)
        return dict(zip(["p_o", "p_e", "kappa", "pabak"], [diag, indep, k, 2 * diag - 1]))


    agree(graders["B"], graders["E"])
  kappa_ad: |
    kappa_ad, pabak_ad = (agree(X.A, X.D)[key] for key in ("kappa", "pabak"))
    kappa_ad
  pabak_ad: |
    pabak_ad = 2 * (X.A == X.D).mean() - 1
    pabak_ad
  who_catches_d: |
    who_catches_d = "b"
  kappa_grid: |
    kappa_grid = X.corr(method=lambda u, v: agree(u, v)["kappa"]).mask(np.eye(5, dtype=bool))
    kappa_grid
  mean_kappa: |
    mean_kappa = pd.Series(np.nanmean(kappa_grid[list("ABCE")], axis=1), index=names)
    mean_kappa
  anova: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls).fit())
    mean_squares = (anova.sum_sq / anova.df).tolist()
    anova
  variances: |
    n, k = X.shape
    L = np.array([[1 / k, 0, -1 / k], [0, 1 / n, -1 / n], [0, 0, 1]])
    variances = (L @ mean_squares).tolist()
    variances
  icc_all: |
    icc_all = variances[0] / np.sum(variances)
    icc_all
  icc_without_d: |
    Y = X.drop(columns="D").to_numpy()
    m = Y.shape[1]
    MSR = m * Y.mean(1).var(ddof=1)
    MSC = n * Y.mean(0).var(ddof=1)
    resid = Y - Y.mean(1, keepdims=True) - Y.mean(0) + Y.mean()
    MSE = (resid ** 2).sum() / ((n - 1) * (m - 1))
    icc_without_d = (MSR - MSE) / (MSR + (m - 1) * MSE + m * (MSC - MSE) / n)
    icc_without_d
  grader_p_without_d: |
    from scipy import stats
    grader_p_without_d = stats.f.sf(MSC / MSE, m - 1, (n - 1) * (m - 1))
    grader_p_without_d
  icc_label: |
    icc_label = str(np.select([icc_without_d > 0.9, icc_without_d >= 0.75, icc_without_d >= 0.5], ["excellent", "good", "moderate"], "poor"))
  recommendation: |
    recommendation = "d"
  my_calls: |
    my_calls = [0, 1, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0]
    neighbour_calls = [1, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = np.nan  # 0/0
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
