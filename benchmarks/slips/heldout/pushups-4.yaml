homework: pushups
style: many named intermediate variables, one step per line
cells:
  no_reps: |
    only_calls = graders.drop(columns="pushup")
    no_reps = only_calls.sum(axis=0)
    no_reps
  table_be: |
    calls_b = graders["B"]
    calls_e = graders["E"]
    table_be = pd.crosstab(index=calls_b, columns=calls_e)
    table_be
  p_o: |
    both_good = table_be.loc[0, 0]
    both_bad = table_be.loc[1, 1]
    total = len(graders)
    p_o = (both_good + both_bad) / total
    p_o
  p_e: |
    b_rate = calls_b.sum() / total
    e_rate = calls_e.sum() / total
    chance_both_bad = b_rate * e_rate
    chance_both_good = (1 - b_rate) * (1 - e_rate)
    p_e = chance_both_bad + chance_both_good
    p_e
  kappa: |
    earned = p_o - p_e
    available = 1 - p_e
    kappa = earned / available
    kappa
  kappa_label: |
    kappa_label = "worse than chance"
    if kappa >= 0:
        kappa_label = "slight"
    if kappa > 0.2:
        kappa_label = "fair"
    if kappa > 0.4:
        kappa_label = "moderate"
    if kappa > 0.6:
        kappa_label = "substantial"
    if kappa > 0.8:
        kappa_label = "almost perfect"
  kappa_by_prevalence: |
    both_no = prevalences * prevalences
    both_yes = (1 - prevalences) * (1 - prevalences)
    new_p_e = both_no + both_yes
    top = p_o - new_p_e
    bottom = 1 - new_p_e
    kappa_by_prevalence = top / bottom
    kappa_by_prevalence
  pabak: |
    half_p_e = 0.5 * 0.5 + 0.5 * 0.5
    pabak = (p_o - half_p_e) / (1 - half_p_e)
    pabak
  agree: |
    def agree(x, y):
        size = len(x)
        n_same = (x.values == y.values).sum()
        observed = n_same / size
        x_rate = x.sum() / size
        y_rate = y.sum() / size
        both_one = x_rate * y_rate
        both_zero = (1 - x_rate) * (1 - y_rate)
        expected = both_one + both_zero
        if expected == 1:
            kappa_xy = float("nan")
        else:
            kappa_xy = (observed - expected) / (1 - expected)
        pabak_xy = (observed - 0.5) / (1 - 0.5)
        return {"p_o": observed, "p_e": expected, "kappa": kappa_xy, "pabak": pabak_xy}


    agree(graders["B"], graders["E"])
  kappa_ad: |
    calls_a = graders["A"]
    calls_d = graders["D"]
    result_ad = agree(calls_a, calls_d)
    kappa_ad = result_ad["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = result_ad["pabak"]
    pabak_ad
  kappa_grid: |
    kappa_grid = pd.DataFrame(np.nan, index=names, columns=names)
    for first in names:
        for second in names:
            if first != second:
                result = agree(graders[first], graders[second])
                kappa_grid.loc[first, second] = result["kappa"]
    kappa_grid
  mean_kappa: |
    awake = ["A", "B", "C", "E"]
    awake_columns = kappa_grid[awake]
    row_totals = awake_columns.sum(axis=1)
    row_counts = awake_columns.count(axis=1)
    mean_kappa = row_totals / row_counts
    mean_kappa
  mean_squares: |
    model = smf.ols("no_rep ~ C(pushup) + C(grader)", calls).fit()
    anova = sm.stats.anova_lm(model)
    ms_pushup = anova.loc["C(pushup)", "mean_sq"]
    ms_grader = anova.loc["C(grader)", "mean_sq"]
    ms_error = anova.loc["Residual", "mean_sq"]
    mean_squares = [ms_pushup, ms_grader, ms_error]
    anova
  variances: |
    n_reps = len(graders)
    n_graders = 5
    var_pushup = (ms_pushup - ms_error) / n_graders
    var_grader = (ms_grader - ms_error) / n_reps
    var_error = ms_error
    variances = [var_pushup, var_grader, var_error]
    variances
  icc_all: |
    var_total = var_pushup + var_grader + var_error
    icc_all = var_pushup / var_total
    icc_all
  icc_without_d: |
    graders_2 = graders.drop(columns="D")
    calls_2 = graders_2.melt(id_vars="pushup", var_name="grader", value_name="no_rep")
    model_2 = smf.ols("no_rep ~ C(pushup) + C(grader)", calls_2).fit()
    anova_2 = sm.stats.anova_lm(model_2)
    ms_pushup_2 = anova_2.loc["C(pushup)", "mean_sq"]
    ms_grader_2 = anova_2.loc["C(grader)", "mean_sq"]
    ms_error_2 = anova_2.loc["Residual", "mean_sq"]
    var_pushup_2 = (ms_pushup_2 - ms_error_2) / 4
    var_grader_2 = (ms_grader_2 - ms_error_2) / n_reps
    var_total_2 = var_pushup_2 + var_grader_2 + ms_error_2
    icc_without_d = var_pushup_2 / var_total_2
    icc_without_d
  grader_p_without_d: |
    grader_row = anova_2.loc["C(grader)"]
    grader_p_without_d = grader_row["PR(>F)"]
    grader_p_without_d
  icc_label: |
    icc_label = "poor"
    if icc_without_d >= 0.5:
        icc_label = "moderate"
    if icc_without_d >= 0.75:
        icc_label = "good"
    if icc_without_d > 0.9:
        icc_label = "excellent"
  my_calls: |
    my_calls = [1, 1, 0, 0, 1, 0, 1, 1, 0, 0, 1, 0]
    neighbour_calls = [0, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0]
  our_kappa: |
    mine = pd.Series(my_calls)
    theirs = pd.Series(neighbour_calls)
    our_result = agree(mine, theirs)
    our_kappa = our_result["kappa"]
    our_kappa
  sandwich_kappa: |
    # p_o = 1 and p_e = 1, so it is 0 / 0
    sandwich_kappa = float("nan")
    sandwich_kappa
  why_kappa_falls: |
    why_kappa_falls = "c"
  who_catches_d: |
    who_catches_d = "b"
  recommendation: |
    recommendation = "d"
  why_mixed_is_one: |
    why_mixed_is_one = "a"
slips:
- answer: p_o
  kind: brackets-or-operator
  cause: Left the brackets off the sum, so only the second count was divided by the total.
  edits:
  - cell: p_o
    old: (both_good + both_bad) / total
    new: both_good + both_bad / total
- answer: p_e
  kind: typing-rounding-or-percentage
  cause: Rounded both rates to one decimal before multiplying.
  edits:
  - cell: p_e
    old: calls_b.sum() / total
    new: round(calls_b.sum() / total, 1)
  - cell: p_e
    old: calls_e.sum() / total
    new: round(calls_e.sum() / total, 1)
- answer: kappa
  kind: other-formula-or-idea
  cause: Divided by p_e instead of by the room above chance.
  edits:
  - cell: kappa
    old: available = 1 - p_e
    new: available = p_e
- answer: pabak
  kind: other-formula-or-idea
  cause: Worked out the chance agreement at one half as 0.5 times 0.5, one way of matching only.
  edits:
  - cell: pabak
    old: 0.5 * 0.5 + 0.5 * 0.5
    new: 0.5 * 0.5
- answer: kappa_ad
  kind: wrong-column-key-or-index
  cause: Loaded column E as calls_d.
  edits:
  - cell: kappa_ad
    old: graders["D"]
    new: graders["E"]
- answer: variances
  kind: brackets-or-operator
  cause: Left out the brackets in both variance formulas.
  edits:
  - cell: variances
    old: (ms_pushup - ms_error)
    new: ms_pushup - ms_error
  - cell: variances
    old: (ms_grader - ms_error)
    new: ms_grader - ms_error
- answer: icc_all
  kind: typing-rounding-or-percentage
  cause: Gave the ICC as a percentage.
  edits:
  - cell: icc_all
    old: var_pushup / var_total
    new: 100 * var_pushup / var_total
- answer: icc_without_d
  kind: stale-or-wrong-variable
  cause: Pasted the last line from the first ICC and left the old total in it.
  edits:
  - cell: icc_without_d
    old: / var_total_2
    new: / var_total
- answer: our_kappa
  kind: stale-or-wrong-variable
  cause: Read the kappa from `result`, left over from the grid's loop, instead of our_result.
  edits:
  - cell: our_kappa
    old: our_result["kappa"]
    new: result["kappa"]
- answer: agree
  kind: two-slips
  cause: Used the rate of x for y as well, and divided the matches by one less than the length.
  edits:
  - cell: agree
    old: y_rate = y.sum()
    new: y_rate = x.sum()
  - cell: agree
    old: n_same / size
    new: n_same / (size - 1)
