"""Fits boosted trees to rows of float32 (target, weight, features...) and prints LightGBM's dump as JSON."""

import json
import sys

import lightgbm
import numpy

path, feature_count, parameters = sys.argv[1], int(sys.argv[2]), json.loads(sys.argv[3])
rows = numpy.fromfile(path, dtype="<f4").reshape(-1, feature_count + 2)
data = lightgbm.Dataset(rows[:, 2:].copy(), label=rows[:, 0].copy(), weight=rows[:, 1].copy())
json.dump(lightgbm.train(parameters, data).dump_model(), sys.stdout)
