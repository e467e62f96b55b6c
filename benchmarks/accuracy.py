"""Prints the accuracy table: the default settings against what a lab would otherwise use, on the same gaps.

Error is the mean squared error on the hidden values over that of the time mean, so 1 is no skill. With
noise or raw vectors, measured values are scored too. Each peer gets its best setting, chosen with the truth in
hand; LAMP gets no hint. "Within 2 SD" is the share of true values within two reported standard deviations.
Over several seeds, each column is the median. The peers' scores are cached beside the wakes.
"""
import argparse
import hashlib
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.ndimage import uniform_filter

import camera
import peers
from flows import CACHE, keep_patches, punch_holes, wake
from lamp import Lamp
from running import ROOT, describe_machine, print_header, print_row, run_lamp, select_names

HIDDEN_SHARE = 0.2
PIV_NOISE = 0.02  # of the inlet speed


@dataclass
class Case:
    truth: np.ndarray
    gappy: np.ndarray
    train: np.ndarray = None  # None: the gappy series is all there is
    paper: tuple = None  # patch size and modes of the paper's method
    noise: float = 0.0
    solid: np.ndarray = None  # (frame, y, x)
    options: tuple = ()
    raw: bool = False  # the input is unvalidated PIV output

    def __post_init__(self):
        self.scored = np.isfinite(self.truth) & (np.isnan(self.gappy) | (self.noise > 0) | self.raw)
        mean = peers.compute_time_mean(self.truth if self.raw else self.gappy if self.train is None else self.train)
        self.baseline = np.mean(self.misses(mean) ** 2)

    def misses(self, filled):
        return (filled - self.truth)[self.scored].astype(float)

    def error(self, filled):
        return float(np.mean(self.misses(filled) ** 2) / self.baseline)


def laminar(rng, decibels):
    flow = wake("laminar")
    truth = np.array(flow[100:160])
    gappy = keep_patches(truth, 16, rng.choice(128, 13, replace=False))
    noise = float(np.sqrt(np.nanmean(gappy**2) / 10 ** (decibels / 10)))
    gappy += rng.normal(0, noise, gappy.shape).astype(np.float32)
    return Case(truth, gappy, np.array(flow[:100], float), (16, 8), noise)


def chaotic(size, modes, windows=None):
    """Without windows given, the two patches of highest predictive power are measured, as in the paper."""
    flow = wake("chaotic")
    train, truth = np.array(flow[:5250]), np.array(flow[5600:])
    if windows is None:
        windows = np.argsort(-Lamp(train, size, modes).predictive_power())[:2]
    return Case(truth, keep_patches(truth, size, windows), train, (size, modes))


def as_measured(rng, frames):
    """The chaotic wake at the resolution and noise of PIV. A number of frames is drawn at random."""
    frames = rng.choice(7000, frames, replace=False) if np.isscalar(frames) else frames
    series = np.array(wake("chaotic")[frames, :, ::2, ::2])
    return series + rng.normal(0, PIV_NOISE, series.shape).astype(np.float32)


def with_holes(rng, truth, share=HIDDEN_SHARE):
    return Case(truth, punch_holes(truth, 8, share, rng))


def spurious(rng):
    """Noise of 10% of the inlet speed, correlated as by 75% window overlap, and 2% of wild vectors."""
    truth = as_measured(rng, 150)
    truth += 0.1 * 4 * uniform_filter(rng.normal(size=truth.shape), (1, 1, 4, 4), mode="wrap")
    case = with_holes(rng, truth)
    wild = (rng.random(truth[:, :1].shape) < 0.02) & np.isfinite(case.gappy)
    case.gappy[wild] = rng.uniform(-4, 4, wild.sum())
    return case


def shadow(rng):
    """No frame sees a strip through the wake."""
    truth = as_measured(rng, 150)
    gappy = punch_holes(truth, 8, HIDDEN_SHARE / 2, rng)
    gappy[..., 12:36, 50:56] = np.nan
    return Case(truth, gappy, options=("--unseen", "interpolate"))


def make_lost_frames_case(rng):
    """Ten single frames and a stretch of six are lost from a time-resolved series."""
    truth = as_measured(rng, np.arange(3000, 3300))
    gappy = truth.copy()
    gappy[rng.choice(len(truth), 10, replace=False)] = gappy[140:146] = np.nan
    return Case(truth, gappy)


def make_lost_cores_case(rng):
    """Vectors fail where the vorticity is furthest from its mean, with another threshold in each frame."""
    truth = as_measured(rng, 200)
    vorticity = np.gradient(truth[:, 1], axis=2) - np.gradient(truth[:, 0], axis=1)
    score = np.abs(vorticity - vorticity.mean(0)) / vorticity.std(0)
    is_lost = score > rng.uniform(1.5, 3, len(truth))[:, None, None]
    return Case(truth, np.where(is_lost[:, None], np.float32("nan"), truth))


def make_fixed_mask_case(rng):
    """Three reflections of 7 x 7 vectors hide the same points of the wake in every frame."""
    truth = as_measured(rng, 150)
    gappy = truth.copy()
    for left in (30, 50, 70):
        top = rng.integers(12, 30)
        gappy[..., top:top + 7, left:left + 7] = np.nan
    return Case(truth, gappy, options=("--unseen", "interpolate"))


def moving_body(rng):
    truth = as_measured(rng, np.arange(150))
    time, y, x = np.ogrid[: len(truth), : truth.shape[2], : truth.shape[3]]
    solid = np.hypot(x - 60, y - 24 - 14 * np.sin(time / 7)) < 6
    truth = np.where(solid[:, None], np.float32("nan"), truth)
    return Case(truth, punch_holes(truth, 8, HIDDEN_SHARE, rng), solid=solid)


def three_components(rng):
    """The third is in other units, and depends on the others but not linearly."""
    truth = as_measured(rng, 150)
    return with_holes(rng, np.concatenate([truth, 0.1 * truth[:, :1] * truth[:, 1:]], 1))


def drifting(rng):
    """The speed rises by half over the series."""
    return with_holes(rng, as_measured(rng, 150) * np.linspace(1, 1.5, 150, dtype=np.float32)[:, None, None, None])


def make_raw_case(rng, frames, options=("--denoise",), **camera_options):
    """The chaotic wake as a simulated camera and correlator measure it. A number of frames is drawn at random."""
    frames = rng.choice(7000, frames, replace=False) if np.isscalar(frames) else frames
    path = CACHE / f"piv-{rng.integers(2**62)}-{len(frames)}-{'-'.join(map(str, camera_options.values()))}.npy"
    if not path.exists():
        np.save(path, camera.simulate_piv(wake("chaotic")[frames][..., 24:], rng, **camera_options))
    raw, truth = np.load(path)
    return Case(truth, raw, options=options, raw=True)


def load_laminar_pixels(frame_count):
    """The laminar wake at the resolution of PIV, in pixels. No setting of LAMP was chosen on it as raw vectors."""
    return 4 * np.array(wake("laminar")[:frame_count, :, ::3, ::3])


def corrupt_vectors(rng, truth, outlier_fraction=0.02, cluster_side=1, noise=0.1):
    """Adds white noise, and replaces squares of vectors by random ones."""
    noisy = truth + rng.normal(0, noise, truth.shape)
    is_outlier = np.isnan(punch_holes(truth, cluster_side, outlier_fraction, rng)) & np.isfinite(truth)
    return np.where(is_outlier, rng.uniform(-10, 10, truth.shape), noisy).astype(np.float32)


def make_corrupted_case(rng, truth, **options):
    return Case(truth, corrupt_vectors(rng, truth, **options), options=("--denoise",), raw=True)


def make_peak_locked_case(rng):
    truth = load_laminar_pixels(100)
    raw = corrupt_vectors(rng, truth)
    return Case(truth, raw - np.float32(0.12) * np.sin(2 * np.pi * raw), options=("--denoise",), raw=True)


def make_mixed_units_case(rng):
    """The third component is in units that are a thousand times larger."""
    truth = load_laminar_pixels(100)
    truth = np.concatenate([truth, 0.3 * truth[:, :1] * truth[:, 1:]], 1)
    units = np.float32([1, 1, 1e-3])[:, None, None]
    return Case(truth * units, corrupt_vectors(rng, truth) * units, options=("--denoise",), raw=True)


def make_raw_body_case(rng):
    truth = load_laminar_pixels(100)
    time, y, x = np.ogrid[: len(truth), : truth.shape[2], : truth.shape[3]]
    solid = np.hypot(x - 55, y - 21 - 12 * np.sin(time / 7)) < 5
    raw = corrupt_vectors(rng, truth)
    return Case(np.where(solid[:, None], np.float32("nan"), truth), raw, solid=solid, options=("--denoise",), raw=True)


def load_measured(path):
    """Points that are measured in under 40% of the frames are dropped."""
    loaded = np.load(path)
    truth = (loaded if isinstance(loaded, np.ndarray) else loaded["series"]).astype(np.float32)
    return np.where(np.isfinite(truth).mean(0) < 0.4, np.float32("nan"), truth)


def make_measured_holes_case(rng, path, side):
    truth = load_measured(path)
    return Case(truth, punch_holes(truth, side, HIDDEN_SHARE, rng))


def make_measured_raw_case(rng, path, noise_fraction):
    """The series is scaled so that the added noise is 0.1, as the median test assumes of pixels."""
    truth = load_measured(path)
    truth = truth * np.float32(0.1 / noise_fraction
                               / np.sqrt(np.nanmean((truth - peers.compute_time_mean(truth)) ** 2)))
    noisy = truth + rng.normal(0, 0.1, truth.shape)
    is_outlier = rng.random(truth[:, :1].shape) < 0.02
    raw = noisy + is_outlier * rng.uniform(-1, 1, truth.shape) / noise_fraction
    return Case(truth, raw.astype(np.float32), options=("--denoise",), raw=True)


CASES = {
    "laminar-clean": lambda rng: laminar(rng, np.inf),
    "laminar-30db": lambda rng: laminar(rng, 30),
    "laminar-20db": lambda rng: laminar(rng, 20),
    "laminar-10db": lambda rng: laminar(rng, 10),
    "chaotic-paper": lambda rng: chaotic(48, 250),
    "chaotic-random": lambda rng: chaotic(24, 60, rng.choice(32, 8, replace=False)),
    "holes-long": lambda rng: with_holes(rng, as_measured(rng, np.arange(1000))),
    "holes-short": lambda rng: with_holes(rng, as_measured(rng, 150)),
    "raw-default": lambda rng: make_raw_case(rng, 150, options=()),
    "raw-short": lambda rng: make_raw_case(rng, 150),
    "raw-poor": lambda rng: make_raw_case(rng, 150, seeding=0.008),
    "raw-dense": lambda rng: make_raw_case(rng, 100, overlap=0.75),
    "raw-long": lambda rng: make_raw_case(rng, np.arange(2000, 2400)),
    "raw-clusters": lambda rng: make_corrupted_case(rng, load_laminar_pixels(100), outlier_fraction=0.1,
                                                    cluster_side=4),
    "raw-peak-locked": make_peak_locked_case,
    "raw-mixed-units": make_mixed_units_case,
    "raw-moving-body": make_raw_body_case,
    "raw-30-frames": lambda rng: make_corrupted_case(rng, load_laminar_pixels(30)),
    "raw-drifting": lambda rng: make_corrupted_case(
        rng, load_laminar_pixels(100) * np.linspace(1, 1.5, 100, dtype=np.float32)[:, None, None, None]),
    "half-missing": lambda rng: with_holes(rng, as_measured(rng, 150), 0.5),
    "30-frames": lambda rng: with_holes(rng, as_measured(rng, 30)),
    "spurious": spurious,
    "shadow": shadow,
    "lost-frames": make_lost_frames_case,
    "lost-cores": make_lost_cores_case,
    "fixed-mask": make_fixed_mask_case,
    "moving-body": moving_body,
    "three-components": three_components,
    "drifting": drifting,
    "white-noise": lambda rng: with_holes(rng, rng.standard_normal((150, 2, 48, 96), np.float32)),
}


def peer_fills(case):
    if case.raw and "--denoise" not in case.options:
        return {"median-test chain": peers.validate_vectors(case.gappy)}
    if case.raw:
        filled = next(peers.fill_harmonic(case.gappy)).astype(np.float32) if np.isnan(case.gappy).any() else case.gappy
        return {"smoothed chain": peers.validate_and_smooth(filled),
                "robust DCT-PLS": peers.smooth_robust_dct_pls(filled)}
    if case.train is None:
        return {"harmonic": peers.fill_harmonic(case.gappy), "biharmonic": peers.fill_biharmonic(case.gappy),
                "DCT-PLS": peers.fill_dct_pls(case.gappy), "linear in time": peers.fill_linear_in_time(case.gappy),
                "iterative POD": peers.fill_iterative_pod(case.gappy)}
    return {"gappy POD": peers.fill_gappy_pod(case.train, case.gappy),
            "the paper's LAMP": [Lamp(case.train, *case.paper).reconstruct(case.gappy, case.noise)]}


def peer_errors(case):
    key = hashlib.sha256(np.ascontiguousarray(case.gappy))
    key.update(np.ascontiguousarray(case.truth))
    key.update(repr((case.paper, case.noise, case.options, None if case.train is None else case.train.shape)).encode())
    for script in ("lamp.py", "peers.py"):
        key.update((ROOT / "benchmarks" / script).read_bytes())
    cached = CACHE / f"peers-{key.hexdigest()[:16]}.json"
    if not cached.exists():
        errors = {name: [case.error(fill) for fill in fills] for name, fills in peer_fills(case).items()}
        # A peer that leaves gaps has no score.
        best = {name: np.nanmin(found) for name, found in errors.items() if np.isfinite(found).any()}
        CACHE.mkdir(parents=True, exist_ok=True)
        cached.write_text(json.dumps(best))
    return json.loads(cached.read_text())


def own_scores(case):
    """The error, the share within two standard deviations, and the seconds."""
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        np.save(directory / "gappy.npy", case.gappy)
        fill = ["--input", directory / "gappy.npy", "--output", directory / "filled.npy",
                "--uncertainty", directory / "sd.npy"]
        fill += case.options
        if case.noise > 0:
            fill.append("--denoise")
        if case.solid is not None:
            np.save(directory / "solid.npy", case.solid)
            fill += ["--solid", directory / "solid.npy"]
        if case.train is None:
            cost = run_lamp("repair", *fill)
        else:
            np.save(directory / "train.npy", case.train.astype(np.float32, copy=False))
            cost = run_lamp("train", "--input", directory / "train.npy", "--model", directory / "flow.lamp")
            cost += run_lamp("reconstruct", "--model", directory / "flow.lamp", *fill)
        filled, deviation = np.load(directory / "filled.npy"), np.load(directory / "sd.npy")
    is_estimated = (filled != case.gappy)[case.scored]
    is_covered = np.abs(case.misses(filled)) <= 2 * deviation[case.scored]
    return case.error(filled), np.mean(is_covered[is_estimated]), cost.seconds


def report(name, make, seeds):
    rivals, scores = [], []
    for seed in seeds:
        case = make(np.random.default_rng(seed))
        rivals.append(peer_errors(case))
        error, covered, seconds = own_scores(case)
        scores.append((error, error / min(rivals[-1].values()), covered, seconds))
    error, ratio, covered, seconds = np.median(scores, 0)
    others = ", ".join(f"{peer} {np.median([errors[peer] for errors in rivals]):.3g}" for peer in rivals[0])
    print_row(name, others, f"{error:.3g}", f"{ratio:.2g}", f"{covered:.0%}", f"{seconds:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join([*CASES, "holes-measured", "raw-measured"]))
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    parser.add_argument("--measured", type=Path, metavar="SERIES.npy",
                        help="a measured series of shape (frame, component, y, x), for the cases *-measured")
    parser.add_argument("--hole-side", type=int, default=4, help="the side of the holes in the measured series")
    parser.add_argument("--noise", type=float, default=0.3,
                        help="the added noise, as a fraction of the fluctuation RMS")
    options = parser.parse_args()
    cases = dict(CASES)
    if options.measured:
        cases["holes-measured"] = lambda rng: make_measured_holes_case(rng, options.measured, options.hole_side)
        cases["raw-measured"] = lambda rng: make_measured_raw_case(rng, options.measured, options.noise)
    names = select_names(parser, options.cases, cases)
    describe_machine()
    print_header("Case", "Error of the peers", "Error of LAMP for Fiji", "Ratio to the best peer", "Within 2 SD",
                 "Time")
    for name in names:
        report(name, cases[name], options.seeds)


if __name__ == "__main__":
    main()
