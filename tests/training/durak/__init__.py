"""Training for Durak's expert. It needs the `train` extra."""

import os

# Set before numpy loads. On one thread, sums are always taken in the same order.
for library in ("OPENBLAS_NUM", "MKL_NUM", "OMP_NUM", "VECLIB_MAXIMUM"):
    os.environ[f"{library}_THREADS"] = "1"
