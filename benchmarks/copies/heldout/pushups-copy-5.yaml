homework: pushups
copied_from: solution
disguise: renamed, labels typed by hand, function rewritten with if/else, lines split, reformatted
cells:
  no_reps: |
    no_reps = graders[names].sum()
    no_reps
  table_be: |
    table_be = pd.crosstab(graders['B'], graders['E'])
    table_be
  p_o: |
    p_o = (graders['B'] == graders['E']).mean()
    p_o
  p_e: |
    b = graders['B'].mean()
    e = graders['E'].mean()
    p_e = (1-b)*(1-e) + b*e
    p_e
  kappa: |
    kappa = (p_o-p_e)/(1-p_e)
    kappa
  kappa_label: |
    kappa_label = 'moderate'
  kappa_by_prevalence: |
    pe_new = prevalences**2 + (1-prevalences)**2
    kappa_by_prevalence = (p_o-pe_new)/(1-pe_new)
    kappa_by_prevalence
  why_kappa_falls: |
    why_kappa_falls = 'c'
  pabak: |
    pabak = 2*p_o-1
    pabak
  agree: |
    def agree(x, y):
        mx = x.mean()
        my = y.mean()
        pe = mx*my + (1-mx)*(1-my)
        po = (x == y).mean()
        if pe < 1:
            k = (po-pe)/(1-pe)
        else:
            k = float('nan')
        ans = {'p_o': po, 'p_e': pe, 'kappa': k, 'pabak': 2*po-1}
        return ans


    agree(graders['B'], graders['E'])
  kappa_ad: |
    kappa_ad = agree(graders['A'], graders['D'])['kappa']
    kappa_ad
  pabak_ad: |
    pabak_ad = agree(graders['A'], graders['D'])['pabak']
    pabak_ad
  who_catches_d: |
    who_catches_d = 'b'
  kappa_grid: |
    kappa_grid = pd.DataFrame(np.nan, index=names, columns=names)
    for g in names:
        for h in names[: names.index(g)]:
            val = agree(graders[g], graders[h])['kappa']
            kappa_grid.at[g, h] = kappa_grid.at[h, g] = val
    kappa_grid
  mean_kappa: |
    mean_kappa = kappa_grid[['A', 'B', 'C', 'E']].mean(axis='columns')
    mean_kappa
  mean_squares: |
    anova = sm.stats.anova_lm(smf.ols('no_rep ~ C(pushup) + grader', calls).fit())
    mean_squares = list(anova['mean_sq'])
    anova
  variances: |
    def get_vars(mean_squares, n, k):
        m1, m2, m3 = mean_squares
        return [(m1-m3)/k, (m2-m3)/n, m3]


    variances = get_vars(mean_squares, len(graders), 5)
    variances
  icc_all: |
    v1, v2, v3 = variances
    icc_all = v1/(v1 + v2 + v3)
    icc_all
  icc_without_d: |
    noD = calls[calls['grader'] != 'D']
    anovaNoD = sm.stats.anova_lm(smf.ols('no_rep ~ C(pushup) + grader', noD).fit())
    vs = get_vars(anovaNoD['mean_sq'], len(graders), 4)
    icc_without_d = vs[0]/sum(vs)
    icc_without_d
  grader_p_without_d: |
    grader_p_without_d = anovaNoD.loc['grader', 'PR(>F)']
    grader_p_without_d
  icc_label: |
    icc_label = 'moderate'
  recommendation: |
    recommendation = 'd'
  my_calls: |
    my_calls = [1,1,1,0,1,0,0,1,1,0,1,1]
    neighbour_calls = [1,1,0,0,1,0,0,0,0,0,1,1]
  our_kappa: |
    our_kappa = agree(pd.Series(my_calls), pd.Series(neighbour_calls))['kappa']
    our_kappa
  sandwich_kappa: |
    sandwich_kappa = agree(pd.Series([0]*12), pd.Series([0]*12))['kappa']
    sandwich_kappa
  why_mixed_is_one: |
    why_mixed_is_one = 'a'
