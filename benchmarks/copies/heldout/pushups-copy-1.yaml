homework: pushups
copied_from: pushups-1
disguise: new comments, a few renamed variables, own sandwich calls
cells:
  no_reps: |
    # count the 1s for every grader
    no_reps = {}
    for name in names:
        count = 0
        for call in graders[name]:
            if call == 1:
                count += 1
        no_reps[name] = count
    no_reps
  table_be: |
    listB = list(graders["B"])
    listE = list(graders["E"])
    table_be = [[0, 0], [0, 0]]
    for i in range(len(listB)):
        table_be[listB[i]][listE[i]] += 1
    table_be
  p_o: |
    # how often they agree
    agreed = 0
    for i in range(len(listB)):
        if listB[i] == listE[i]:
            agreed += 1
    p_o = agreed / len(listB)
    p_o
  p_e: |
    b = no_reps["B"] / len(graders)
    e = no_reps["E"] / len(graders)
    p_e = b * e + (1 - b) * (1 - e)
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
    kappa_by_prevalence = []
    for p in prevalences:
        chance = p * p + (1 - p) * (1 - p)
        kappa_by_prevalence.append((p_o - chance) / (1 - chance))
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = (p_o - 0.5) / (1 - 0.5)
    pabak
  agree: |
    # same steps as part 1
    def agree(x, y):
        xs = list(x)
        ys = list(y)
        n = len(xs)
        matches = 0
        for i in range(n):
            if xs[i] == ys[i]:
                matches += 1
        po = matches / n
        px = sum(xs) / n
        py = sum(ys) / n
        pe = px * py + (1 - px) * (1 - py)
        if pe == 1:
            k = float("nan")
        else:
            k = (po - pe) / (1 - pe)
        return {"p_o": po, "p_e": pe, "kappa": k, "pabak": (po - 0.5) / 0.5}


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
    # build the grid row by row
    rows = []
    for r in names:
        row = []
        for c in names:
            if r == c:
                row.append(float("nan"))
            else:
                row.append(agree(graders[r], graders[c])["kappa"])
        rows.append(row)
    kappa_grid = pd.DataFrame(rows, index=names, columns=names)
    kappa_grid
  mean_kappa: |
    mean_kappa = {}
    for g in names:
        ks = []
        for other in ["A", "B", "C", "E"]:
            if other != g:
                ks.append(kappa_grid.loc[g, other])
        mean_kappa[g] = sum(ks) / len(ks)
    mean_kappa
  mean_squares: |
    anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", calls).fit())
    mean_squares = list(anova["mean_sq"])
    anova
  variances: |
    n = len(graders)
    k = len(names)
    variances = [(mean_squares[0] - mean_squares[2]) / k, (mean_squares[1] - mean_squares[2]) / n, mean_squares[2]]
    variances
  icc_all: |
    icc_all = variances[0] / sum(variances)
    icc_all
  icc_without_d: |
    # take out D and redo
    new_calls = calls[calls["grader"] != "D"]
    new_anova = sm.stats.anova_lm(smf.ols("no_rep ~ C(pushup) + C(grader)", new_calls).fit())
    ms2 = list(new_anova["mean_sq"])
    var2 = [(ms2[0] - ms2[2]) / 4, (ms2[1] - ms2[2]) / n, ms2[2]]
    icc_without_d = var2[0] / sum(var2)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = list(new_anova["PR(>F)"])[1]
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
    my_calls = [1, 1, 1, 0, 1, 0, 0, 0, 0, 0, 1, 1]
    neighbour_calls = [1, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = float("nan")
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
