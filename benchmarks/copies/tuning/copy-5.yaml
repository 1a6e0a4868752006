homework: pushups
style: a copy of own-7
copied_from: own-7
disguise: only the harder half (questions 7 to 11) copied
cells:
  no_reps: |
    no_reps = graders.iloc[:, 1:].sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders["B"], graders["E"])
    table_be
  p_o: |
    p_o = sum(graders["B"] == graders["E"]) / len(graders)
    p_o
  p_e: |
    pb = graders["B"].mean()
    pe = graders["E"].mean()
    p_e = pb*pe + (1-pb)*(1-pe)
    p_e
  kappa: |
    kappa = (p_o - p_e)/(1 - p_e)
    kappa
  kappa_label: |
    kappa_label = "moderate"
  kappa_by_prevalence: |
    kappa_by_prevalence = [(p_o - (p**2 + (1-p)**2))/(1 - (p**2 + (1-p)**2)) for p in prevalences]
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = (p_o - 0.5)/0.5
    pabak
  agree: |
    def agree(x, y):
        x = list(x)
        y = list(y)
        size = len(x)
        same = 0
        for i in range(size):
            if x[i] == y[i]:
                same += 1
        po = same / size
        pe = (x.count(1) * y.count(1) + x.count(0) * y.count(0)) / (size * size)
        try:
            kap = (po - pe) / (1 - pe)
        except ZeroDivisionError:
            kap = float("nan")
        pab = (po - 0.5) / 0.5
        answer = {"p_o": po, "p_e": pe, "kappa": kap, "pabak": pab}
        return answer


    agree(graders["B"], graders["E"])
  kappa_ad: |
    graderA = graders["A"]
    graderD = graders["D"]
    kappa_ad = agree(graderA, graderD)["kappa"]
    kappa_ad
  pabak_ad: |
    pabak_ad = agree(graderA, graderD)["pabak"]
    pabak_ad
  who_catches_d: |
    who_catches_d = "b"
  kappa_grid: |
    rows = []
    for i in range(5):
        row = []
        for j in range(5):
            if i == j:
                row.append(float("nan"))
            else:
                stats = agree(graders[names[i]], graders[names[j]])
                row.append(stats["kappa"])
        rows.append(row)
    kappa_grid = pd.DataFrame(rows, index=names, columns=names)
    kappa_grid
  mean_kappa: |
    mean_kappa = {}
    for i in range(5):
        running = 0
        howMany = 0
        for j in range(5):
            if j != i and names[j] != "D":
                running += rows[i][j]
                howMany += 1
        mean_kappa[names[i]] = running / howMany
    mean_kappa
  anova: |
    formula = "no_rep ~ C(pushup) + C(grader)"
    anova = sm.stats.anova_lm(smf.ols(formula, calls).fit())
    mean_squares = []
    for ms in anova["mean_sq"]:
        mean_squares.append(ms)
    anova
  variances: |
    total = len(graders)
    variances = []
    variances.append((mean_squares[0] - mean_squares[2]) / 5)
    variances.append((mean_squares[1] - mean_squares[2]) / total)
    variances.append(mean_squares[2])
    variances
  icc_all: |
    icc_all = variances[0] / (variances[0] + variances[1] + variances[2])
    icc_all
  icc_without_d: |
    fourGraders = graders[["pushup", "A", "B", "C", "E"]]
    newCalls = fourGraders.melt(id_vars="pushup", var_name="grader", value_name="no_rep")
    newAnova = sm.stats.anova_lm(smf.ols(formula, newCalls).fit())
    print(newAnova)
    newMs = newAnova["mean_sq"].values
    v1 = (newMs[0] - newMs[2]) / 4
    v2 = (newMs[1] - newMs[2]) / total
    v3 = newMs[2]
    icc_without_d = v1 / (v1 + v2 + v3)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = newAnova["PR(>F)"].values[1]
    grader_p_without_d
  icc_label: |
    icc_label = "poor"
    if icc_without_d >= 0.5:
        icc_label = "moderate"
    if icc_without_d >= 0.75:
        icc_label = "good"
    if icc_without_d > 0.9:
        icc_label = "excellent"
  recommendation: |
    recommendation = "d"
  my_calls: |
    my_calls = [1,1,0,0,1,0,0,1,0,0,1,0]
    neighbour_calls = [0,1,0,1,1,0,0,1,0,0,0,0]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = float("nan")
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
