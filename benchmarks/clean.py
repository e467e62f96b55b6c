"""The cleaning script that Repair replaces: python3 clean.py RAW.npy CLEAN.npy

Two rounds of the median test and harmonic interpolation, and then smoothing of the fluctuations.
"""
import sys

import numpy as np

import peers

BLOCK_LENGTH = 20
SMOOTHING_WEIGHT = 0.3


def replace_outliers(frames):
    return next(peers.fill_harmonic(peers.apply_median_test(frames)))


def clean_series(raw):
    validated = np.concatenate([replace_outliers(replace_outliers(raw[first:first + BLOCK_LENGTH]))
                                for first in range(0, len(raw), BLOCK_LENGTH)])
    mean = validated.mean(axis=0)
    return mean + peers.smooth_frames(validated - mean, SMOOTHING_WEIGHT)


if __name__ == "__main__":
    np.save(sys.argv[2], clean_series(np.load(sys.argv[1])))
