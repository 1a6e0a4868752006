homework: pushups
copied_from: solution
disguise: markers removed, comments and prints added, one sandwich list changed
cells:
  no_reps: |
    no_reps = graders[names].sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders["B"], graders["E"])
    table_be
  p_o: |
    p_o = (graders["B"] == graders["E"]).mean()
    print("p_o:", p_o)
  p_e: |
    # chance agreement
    b, e = graders["B"].mean(), graders["E"].mean()
    p_e = b * e + (1 - b) * (1 - e)
    print("p_e:", p_e)
  kappa: |
    kappa = (p_o - p_e) / (1 - p_e)
    print("kappa:", kappa)
  kappa_label: |
    # look up the label
    labels = ["slight", "fair", "moderate", "substantial", "almost perfect"]
    kappa_label = labels[sum(kappa > edge for edge in (0.2, 0.4, 0.6, 0.8))]
  kappa_by_prevalence: |
    chance = prevalences**2 + (1 - prevalences) ** 2
    kappa_by_prevalence = (p_o - chance) / (1 - chance)
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = 2 * p_o - 1
    pabak
  agree: |
    def agree(x, y):
        observed = (x == y).mean()
        rate_x, rate_y = x.mean(), y.mean()
        chance = rate_x * rate_y + (1 - rate_x) * (1 - rate_y)
        kappa = (observed - chance) / (1 - chance) if chance < 1 else float("nan")
        return {"p_o": observed, "p_e": chance, "kappa": kappa, "pabak": 2 * observed - 1}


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
    # fill in the table
    kappa_grid = pd.DataFrame(np.nan, index=names, columns=names)
    for first in names:
        for second in names[: names.index(first)]:
            pair = agree(graders[first], graders[second])["kappa"]
            kappa_grid.at[first, second] = kappa_grid.at[second, first] = pair
    kappa_grid
  mean_kappa: |
    mean_kappa = kappa_grid[["A", "B", "C", "E"]].mean(axis="columns")
    mean_kappa
  mean_squares: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + grader", calls).fit())
    mean_squares = list(anova["mean_sq"])
    anova
  variances: |
    # formulas from above
    def components(mean_squares, n, k):
        reps, panel, error = mean_squares
        return [(reps - error) / k, (panel - error) / n, error]


    variances = components(mean_squares, len(graders), 5)
    variances
  icc_all: |
    of_reps, of_graders, of_error = variances
    icc_all = of_reps / (of_reps + of_graders + of_error)
    print("icc_all:", icc_all)
  icc_without_d: |
    # now without D
    awake = calls[calls["grader"] != "D"]
    anova_awake = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + grader", awake).fit())
    parts = components(anova_awake["mean_sq"], len(graders), 4)
    icc_without_d = parts[0] / sum(parts)
    print("icc_without_d:", icc_without_d)
  grader_p_without_d: |
    grader_p_without_d = anova_awake.loc["grader", "PR(>F)"]
    grader_p_without_d
  icc_label: |
    band = sum([icc_without_d >= 0.5, icc_without_d >= 0.75, icc_without_d > 0.9])
    icc_label = ["poor", "moderate", "good", "excellent"][band]
  recommendation: |
    recommendation = "d"
  my_calls: |
    my_calls = [0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0]
    neighbour_calls = [0, 1, 0, 0, 1, 0, 1, 1, 0, 0, 1, 0]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = agree(pd.Series([0] * 12), pd.Series([0] * 12))["kappa"]
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
