"""Writes a NumPy archive band by band."""

import zipfile

import numpy as np

from ...world.codec import dtype_of
from ..archive import open_member
from ..manifest import assets_of
from ..writing import Export, distinct
from .extras import Extras, write_extras


def write_npz(job: Export) -> None:
    arrays = dict(zip(distinct(job.spec.planes), job.spec.planes.values(), strict=True))
    shape = (job.bounds.height, job.bounds.width)
    with job.open(job.out.name) as file, zipfile.ZipFile(file, "w") as archive:
        for name, plane in arrays.items():
            dtype = dtype_of(plane)
            with open_member(archive, f"{name}.npy", job.bounds.size * dtype.itemsize) as member:
                header = {"descr": dtype.str, "fortran_order": False, "shape": shape}
                np.lib.format.write_array_header_1_0(member, header)
                for band in job.bands(f"Writing {name}"):
                    member.write(job.cells(plane, band).tobytes())
        extras = Extras(
            world=job.spec, step=job.world.step, assets=assets_of(job), entities=job.entities, arrays=arrays
        )
        write_extras(archive, file, extras)
