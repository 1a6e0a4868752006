homework: pushups
style: a programmer; small reusable helpers, itertools, lookup tables
cells:
  no_reps: |
    no_reps = {g: int(graders[g].sum()) for g in names}
    no_reps
  table_be: |
    table_be = pd.crosstab(graders["B"], graders["E"]).reindex(index=[0, 1], columns=[0, 1], fill_value=0)
    table_be
  p_o: |
    p_o = graders["B"].eq(graders["E"]).mean()
    p_o
  p_e: |
    def chance(r1, r2):
        return r1 * r2 + (1 - r1) * (1 - r2)

    p_e = chance(*graders[["B", "E"]].mean())
    p_e
  kappa: |
    def corrected(obs, exp):
        if np.isclose(exp, 1):
            return float("nan")
        return (obs - exp) / (1 - exp)

    kappa = corrected(p_o, p_e)
    kappa
  kappa_label: |
    BANDS = [(0.2, "slight"), (0.4, "fair"), (0.6, "moderate"), (0.8, "substantial"), (np.inf, "almost perfect")]
    kappa_label = "worse than chance" if kappa < 0 else next(word for top, word in BANDS if kappa <= top)
  kappa_by_prevalence: |
    kappa_by_prevalence = [corrected(p_o, chance(p, p)) for p in prevalences]
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = corrected(p_o, chance(0.5, 0.5))
    pabak
  agree: |
    def agree(x, y):
        """Agreement statistics for two binary raters."""
        obs = float((x.to_numpy() == y.to_numpy()).mean())
        exp = chance(x.mean(), y.mean())
        return dict(p_o=obs, p_e=exp, kappa=corrected(obs, exp), pabak=corrected(obs, 0.5))


    agree(graders["B"], graders["E"])
  kappa_ad: |
    def pair(g, h):
        return agree(graders[g], graders[h])

    kappa_ad = pair("A", "D")["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = pair("A", "D")["pabak"]
    pabak_ad
  who_catches_d: |
    who_catches_d = "b"
  kappa_grid: |
    from itertools import combinations

    kappa_grid = pd.DataFrame(index=names, columns=names, dtype="float64")
    for g, h in combinations(names, 2):
        kappa_grid.at[g, h] = kappa_grid.at[h, g] = pair(g, h)["kappa"]
    kappa_grid
  mean_kappa: |
    awake = [g for g in names if g != "D"]
    mean_kappa = kappa_grid.loc[:, awake].mean(axis="columns", skipna=True)
    mean_kappa
  anova: |
    def two_way(df):
        fit = smf.ols("no_rep ~ C(pushup) + C(grader)", data=df).fit()
        return sm.stats.anova_lm(fit)

    anova = two_way(calls)
    mean_squares = anova["mean_sq"].to_list()
    anova
  variances: |
    def components(table):
        rep, rater, err = table["mean_sq"]
        n, k = table["df"].iloc[:2] + 1
        return [(rep - err) / k, (rater - err) / n, err]

    variances = components(anova)
    variances
  icc_all: |
    def icc(table):
        parts = components(table)
        return parts[0] / sum(parts)

    icc_all = icc(anova)
    icc_all
  icc_without_d: |
    reduced = two_way(calls.query("grader in @awake"))
    icc_without_d = icc(reduced)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = reduced.at["C(grader)", "PR(>F)"]
    grader_p_without_d
  icc_label: |
    icc_label = ["poor", "moderate", "good", "excellent"][sum([icc_without_d >= 0.5, icc_without_d >= 0.75, icc_without_d > 0.9])]
  recommendation: |
    recommendation = "d"
  my_calls: |
    my_calls = [1, 1, 1, 0, 1, 0, 0, 1, 1, 1, 1, 0]
    neighbour_calls = [0, 1, 0, 0, 1, 0, 1, 1, 0, 0, 1, 0]
  our_kappa: |
    our_kappa = agree(*map(pd.Series, (my_calls, neighbour_calls)))["kappa"]
    our_kappa
  sandwich_kappa: |
    purist = pd.Series([0] * 12)
    sandwich_kappa = agree(purist, purist)["kappa"]
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
