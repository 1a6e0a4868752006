homework: pushups
style: a beginner from another language; counting loops and plain lists instead of pandas
cells:
  no_reps: |
    no_reps = {}
    for name in names:
        count = 0
        for call in graders[name]:
            if call == 1:
                count = count + 1
        no_reps[name] = count
    no_reps
  table_be: |
    counts = [[0, 0], [0, 0]]
    for i in range(len(graders)):
        counts[graders["B"][i]][graders["E"][i]] += 1
    table_be = pd.DataFrame(counts)
    table_be
  p_o: |
    total = len(graders)
    matches = counts[0][0] + counts[1][1]
    p_o = matches / total
    p_o
  p_e: |
    bYes = no_reps["B"] / total
    eYes = no_reps["E"] / total
    bNo = 1 - bYes
    eNo = 1 - eYes
    p_e = bYes * eYes + bNo * eNo
    p_e
  kappa: |
    top = p_o - p_e
    bottom = 1 - p_e
    kappa = top / bottom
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
    kappa_by_prevalence = [0] * 9
    for i in range(9):
        yes = prevalences[i]
        no = 1 - yes
        newPe = yes * yes + no * no
        kappa_by_prevalence[i] = (p_o - newPe) / (1 - newPe)
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = "c"
  pabak: |
    pabak = kappa_by_prevalence[4]  # prevalence 0.5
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
    my_calls = [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0]
    neighbour_calls = [1, 1, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0]
  our_kappa: |
    me = pd.Series(my_calls)
    roommate = pd.Series(neighbour_calls)
    our_kappa = agree(me, roommate)["kappa"]
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = float("nan")
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = "a"
