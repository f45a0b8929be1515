# What a shugenja's school gives when the sheet says nothing.

kuni_shugenja: {affinity: earth, deficiency: air}
asahina_shugenja: {affinity: air, deficiency: fire}
tamori_shugenja: {affinity: earth, deficiency: air}
kitsu_shugenja: {affinity: water, deficiency: fire}
moshi_shugenja: {affinity: air, deficiency: earth}
kitsune_shugenja: {affinity: earth, deficiency: air}
agasha_shugenja: {affinity: fire, deficiency: water}
soshi_shugenja: {affinity: air, deficiency: earth}
chuda_shugenja: {barred: void}
iuchi_shugenja: {affinity: water, deficiency: fire}
