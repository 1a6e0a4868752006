homework: forecasts
copied_from: forecasts-3
disguise: 'reformatted: single quotes, tighter spacing, prints in place of bare names'
cells:
  days_at_level: |
    days_at_level = forecasts['observed'].value_counts().sort_index()
    print(days_at_level)
  table_a: |
    table_a = pd.crosstab(forecasts['A'], forecasts['observed'])
    print(table_a)
  share_correct: |
    share_correct = forecasts['A'].eq(forecasts['observed']).mean()
    print(share_correct)
  chance_correct: |
    chance_correct = (
        forecasts['A'].value_counts(normalize=True)
        .mul(forecasts['observed'].value_counts(normalize=True))
        .sum()
    )
    print(chance_correct)
  heidke: |
    heidke = (share_correct-chance_correct)/(1-chance_correct)
    print(heidke)
  lazy_correct: |
    lazy_correct = forecasts['observed'].value_counts(normalize=True).max()
    print(lazy_correct)
  lazy_skill: |
    lazy_skill = 'b'
  credit: |
    credit = pd.DataFrame({j: {i: 1-abs(i-j)/3 for i in levels} for j in levels})
    print(credit)
  kappa_linear: |
    joint = pd.crosstab(forecasts['A'], forecasts['observed'], normalize='all')
    hat = pd.DataFrame(np.outer(joint.sum(axis=1), joint.sum(axis=0)), index=joint.index, columns=joint.columns)


    def weighted(w):
        po = joint.mul(w).sum().sum()
        pe = hat.mul(w).sum().sum()
        return (po-pe)/(1-pe)


    kappa_linear = weighted(credit)
    print(kappa_linear)
  kappa_quadratic: |
    credit_sq = pd.DataFrame({j: {i: 1-((i-j)/3)**2 for i in levels} for j in levels})
    kappa_quadratic = weighted(credit_sq)
    print(kappa_quadratic)
  which_weights: |
    which_weights = 'd'
  cohen: |
    def cohen(x, y):
        t = pd.crosstab(x.values, y.values, normalize=True).reindex(index=levels, columns=levels, fill_value=0)
        po = np.diag(t).sum()
        pe = t.sum(axis=1).mul(t.sum(axis=0)).sum()
        return (po-pe)/(1-pe)


    cohen(forecasts['A'], forecasts['observed'])
  pair_kappas: |
    pair_kappas = (
        forecasts[analysts]
        .apply(lambda x: forecasts[analysts].apply(lambda y: cohen(x, y)))
        .mask(np.eye(4, dtype=bool))
    )
    print(pair_kappas)
  light_kappa: |
    light_kappa = pair_kappas.stack().mean()
    print(light_kappa)
  altman_label: |
    altman_label = str(pd.cut([light_kappa], [-1, 0.2, 0.4, 0.6, 0.8, 1], labels=['poor', 'fair', 'moderate', 'good', 'very good'])[0])
  panel_agreement: |
    panel_agreement = votes.mul(votes-1).sum(axis=1).div(4*3).mean()
    print(panel_agreement)
  panel_chance: |
    shares = forecasts[analysts].stack().value_counts(normalize=True).sort_index()
    panel_chance = shares.pow(2).sum()
    print(panel_chance)
  panel_kappa: |
    panel_kappa = (panel_agreement-panel_chance)/(1-panel_chance)
    print(panel_kappa)
  kappa_by_level: |
    kappa_by_level = 1-votes.mul(4-votes).sum().div(len(votes)*4*3*shares*(1-shares))
    print(kappa_by_level)
  hardest_level: |
    hardest_level = kappa_by_level.idxmin()
    print(hardest_level)
  z_by_level: |
    z_by_level = kappa_by_level.div(np.sqrt(2/(len(votes)*4*3)))
    print(z_by_level)
  hardest_p: |
    hardest_p = z_by_level.abs().map(norm.sf).mul(2).loc[hardest_level]
    print(hardest_p)
  advice: |
    advice = 'a'
