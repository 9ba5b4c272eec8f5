"""The sources that are timed. The user's own files are never changed."""

from __future__ import annotations

import json
import random
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .measure import BenchmarkError

SMALL = """\
#include <algorithm>
#include <iostream>
#include <vector>

__global__ void twice(float *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    values[i] *= 2;
}

int main() {
  const int count = 1024;
  std::vector<float> host(count, 1);
  float *device;
  cudaMalloc(&device, count * sizeof(float));
  cudaMemcpy(device, host.data(), count * sizeof(float), cudaMemcpyHostToDevice);
  twice<<<count / 256, 256>>>(device, count);
  cudaMemcpy(host.data(), device, count * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(device);
  std::sort(host.begin(), host.end());
  std::cout << host.front() << '\\n';
}
"""

THRUST = """\
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>
#include <cstdlib>

int main() {
  thrust::host_vector<int> host(1 << 20);
  for (int &value : host)
    value = std::rand();
  thrust::device_vector<int> device = host;
  thrust::sort(device.begin(), device.end());
  host = device;
  return host[0] > host[1];
}
"""


@dataclass(frozen=True)
class Workload:
    name: str
    folder: Path
    """Holds the compile database, and is ours to write in."""
    files: list[Path]
    """The first is our own copy, which may be edited."""

    def edit(self) -> None:
        """Gives the first file a function that it has not had before."""
        number = self.files[0].stat().st_size
        with self.files[0].open("a") as source:
            source.write(f"\nint benchmarkEdit{number}(void) {{ return {number}; }}\n")


def _create(name: str, folder: Path, entries: list[dict[str, Any]]) -> Workload:
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    return Workload(name, folder, [Path(entry["file"]) for entry in entries])


def from_text(name: str, text: str, folder: Path) -> Workload:
    folder.mkdir()
    file = folder / "main.cu"
    file.write_text(text)
    entry = {"directory": str(folder), "file": str(file), "arguments": ["nvcc", "-c", str(file)]}
    return _create(name, folder, [entry])


def from_database(database: Path, count: int, folder: Path) -> Workload:
    """Takes a fixed random sample of the database's .cu files."""
    if database.is_dir():
        database /= "compile_commands.json"
    by_file = {}
    for entry in json.loads(database.read_text()):
        file = str(Path(entry["directory"], entry["file"]))
        if file.endswith(".cu"):
            words = entry.get("arguments") or shlex.split(entry["command"])
            by_file[file] = {"directory": entry["directory"], "file": file, "arguments": words}
    if not by_file:
        raise BenchmarkError(f"{database} lists no .cu file")
    chosen = random.Random(1).sample(sorted(by_file), min(count, len(by_file)))
    entries = [by_file[file] for file in chosen]

    folder.mkdir()
    original = Path(chosen[0])
    entries[0]["file"] = str(shutil.copyfile(original, folder / original.name))
    entries[0]["arguments"].append(f"-I{original.parent}")
    return _create(f"{len(entries)} files" if len(entries) > 1 else "1 file", folder, entries)
