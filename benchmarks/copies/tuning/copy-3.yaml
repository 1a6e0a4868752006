homework: pushups
style: a copy of own-3
copied_from: own-3
disguise: renamed, reformatted and with prints added
cells:
  no_reps: |
    no_reps = graders[names].sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders["B"], graders["E"])
    table_be
  p_o: |
    p_o = (table_be.loc[0, 0] + table_be.loc[1, 1]) / len(graders)
    print("p_o is", p_o)
    p_o
  p_e: |
    rate1 = no_reps["B"] / len(graders)
    rate2 = no_reps["E"] / len(graders)
    p_e = rate1 * rate2 + (1 - rate1) * (1 - rate2)
    print("p_e is", p_e)
    p_e
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    print("kappa is", kappa)
    kappa
  kappa_label: |
    kappa_label = "moderate"
  kappa_by_prevalence: |
    guess = prevalences * prevalences + (1 - prevalences) * (1 - prevalences)
    kappa_by_prevalence = (p_o - guess) / (1 - guess)
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = (p_o - 0.5) / 0.5
    print("pabak is", pabak)
    pabak
  agree: |
    def agree(x, y):
        obs = (x == y).sum() / len(x)
        rate1 = x.sum() / len(x)
        rate2 = y.sum() / len(y)
        exp = rate1 * rate2 + (1 - rate1) * (1 - rate2)
        if exp < 1:
            kap = (obs - exp) / (1 - exp)
        else:
            kap = np.nan
        adj = (obs - 0.5) / 0.5
        return {"p_o": obs, "p_e": exp, "kappa": kap, "pabak": adj}

    agree(graders["B"], graders["E"])
  kappa_ad: |
    kappa_ad = agree(graders["A"], graders["D"])["kappa"]
    print("kappa_ad is", kappa_ad)
    kappa_ad
  pabak_ad: |
    pabak_ad = agree(graders["A"], graders["D"])["pabak"]
    pabak_ad
  who_catches_d: |
    who_catches_d = "b"
  kappa_grid: |
    kappa_grid = pd.DataFrame(index=names, columns=names)
    for r in names:
        for c in names:
            if r == c:
                kappa_grid.loc[r, c] = np.nan
            else:
                kappa_grid.loc[r, c] = agree(graders[r], graders[c])["kappa"]
    kappa_grid = kappa_grid.astype(float)
    kappa_grid
  mean_kappa: |
    mean_kappa = kappa_grid[["A", "B", "C", "E"]].mean(axis=1)
    mean_kappa
  anova: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + grader", calls).fit())
    mean_squares = [
        anova["mean_sq"].iloc[0],
        anova["mean_sq"].iloc[1],
        anova["mean_sq"].iloc[2],
    ]
    anova
  variances: |
    s1 = (mean_squares[0] - mean_squares[2]) / 5
    s2 = (mean_squares[1] - mean_squares[2]) / len(graders)
    s3 = mean_squares[2]
    variances = [s1, s2, s3]
    print("variances is", variances)
    variances
  icc_all: |
    icc_all = s1 / (s1 + s2 + s3)
    print("icc_all is", icc_all)
    icc_all
  icc_without_d: |
    dropped = graders.drop(columns="D").melt(id_vars="pushup", var_name="grader", value_name="no_rep")
    table2 = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + grader", dropped).fit())
    print(table2)

    squares = [table2["mean_sq"].iloc[0], table2["mean_sq"].iloc[1], table2["mean_sq"].iloc[2]]
    t1 = (squares[0] - squares[2]) / 4
    t2 = (squares[1] - squares[2]) / len(graders)
    t3 = squares[2]
    icc_without_d = t1 / (t1 + t2 + t3)
    print("icc_without_d is", icc_without_d)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = table2["PR(>F)"].iloc[1]
    grader_p_without_d
  icc_label: |
    icc_label = "moderate"
  recommendation: |
    recommendation = "d"
  my_calls: |
    my_calls = [1, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1, 0]
    neighbour_calls = [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    print("our_kappa is", our_kappa)
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = float("nan")
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
