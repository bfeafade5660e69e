import subprocess
import sys

BENCHMARKS = ("pictures", "rules", "growth", "calls", "crash", "load")

if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHMARKS:
        if name not in BENCHMARKS:
            sys.exit(f"There is no benchmark {name!r}; choose from {', '.join(BENCHMARKS)}.")
        print(f"\n== {name}", flush=True)
        # Each has a process of its own, so that one's caches and memory do not colour the next.
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
