tattoo_bamboo:
  reminder: true
  use:
    <<: &tattoo {action: free, group: tattoo, rounds: 2 * school_rank}
    rules: [{to: armor_tn, add: 5 + 2 * school_rank}]
tattoo_blaze:
  reminder: true
  use: {<<: *tattoo, rules: [{to: damage, add: fire + school_rank, when: weapon is unarmed}]}
tattoo_crab: {reminder: true, use: {<<: *tattoo, rules: [{to: reduction, add: earth}]}}
tattoo_dragon:
  reminder: true
  use:
    action: complex
    group: tattoo
    target: other
    area: true
    range: 3 + 0.3 * school_rank
    then: [{do: damage, who: other, amount: fire k fire}, {do: wound, amount: fire}]
tattoo_mantis: {reminder: true, tags: fearless}
tattoo_mountain: {reminder: true, use: {<<: *tattoo, rules: [{to: wound_penalty, add: -school_rank - 2}]}}
tattoo_storm: {reminder: true, use: {<<: *tattoo, rules: [{to: knockdown_cost, set: 1, when: weapon is unarmed}]}}
