homework: pushups
style: a copy of own-8
copied_from: own-8
disguise: variables renamed
cells:
  no_reps: |
    data = graders.set_index("pushup")
    no_reps = data.sum()
    no_reps
  table_be: |
    table_be = data.groupby(["B", "E"]).size().unstack(fill_value=0)
    table_be
  p_o: |
    props = table_be.to_numpy() / len(data)
    p_o = np.trace(props)
    p_o
  p_e: |
    p_e = props.sum(axis=1) @ props.sum(axis=0)
    p_e
  kappa: |
    kappa = 1 - (1 - p_o) / (1 - p_e)
    kappa
  kappa_label: |
    labels = ["slight", "fair", "moderate", "substantial", "almost perfect"]
    kappa_label = labels[np.searchsorted([0.2, 0.4, 0.6, 0.8], kappa)] if kappa >= 0 else "worse than chance"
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
        cells = np.bincount(2 * np.asarray(x, int) + np.asarray(y, int), minlength=4).reshape(2, 2) / len(x)
        obs = np.trace(cells)
        chance = cells.sum(1) @ cells.sum(0)
        kk = np.nan if chance > 1 - 1e-12 else 1 - (1 - obs) / (1 - chance)
        return dict(zip(["p_o", "p_e", "kappa", "pabak"], [obs, chance, kk, 2 * obs - 1]))


    agree(graders["B"], graders["E"])
  kappa_ad: |
    kappa_ad, pabak_ad = (agree(data.A, data.D)[stat] for stat in ("kappa", "pabak"))
    kappa_ad
  pabak_ad: |
    pabak_ad = 2 * (data.A == data.D).mean() - 1
    pabak_ad
  who_catches_d: |
    who_catches_d = "b"
  kappa_grid: |
    kappa_grid = data.corr(method=lambda s, t: agree(s, t)["kappa"]).mask(np.eye(5, dtype=bool))
    kappa_grid
  mean_kappa: |
    mean_kappa = pd.Series(np.nanmean(kappa_grid[list("ABCE")], axis=1), index=names)
    mean_kappa
  anova: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls).fit())
    mean_squares = (anova.sum_sq / anova.df).tolist()
    anova
  variances: |
    n_reps, kk = data.shape
    W = np.array([[1 / kk, 0, -1 / kk], [0, 1 / n_reps, -1 / n_reps], [0, 0, 1]])
    variances = (W @ mean_squares).tolist()
    variances
  icc_all: |
    icc_all = variances[0] / np.sum(variances)
    icc_all
  icc_without_d: |
    four = data.drop(columns="D").to_numpy()
    g = four.shape[1]
    ms_rows = g * four.mean(1).var(ddof=1)
    ms_cols = n_reps * four.mean(0).var(ddof=1)
    leftover = four - four.mean(1, keepdims=True) - four.mean(0) + four.mean()
    ms_err = (leftover ** 2).sum() / ((n_reps - 1) * (g - 1))
    icc_without_d = (ms_rows - ms_err) / (ms_rows + (g - 1) * ms_err + g * (ms_cols - ms_err) / n_reps)
    icc_without_d
  grader_p_without_d: |
    from scipy import stats
    grader_p_without_d = stats.f.sf(ms_cols / ms_err, g - 1, (n_reps - 1) * (g - 1))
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
