"""Everything the site bundles, by version and SHA-256."""

from __future__ import annotations

from dataclasses import dataclass

PYTHON = "3.14"
# markupsafe and PyYAML have no WebAssembly wheel. The .py files of their Linux wheels suffice.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")


@dataclass(frozen=True)
class Pin:
    """`part` names the download that the package travels in."""

    name: str
    version: str
    sha256: str
    part: str = ""


PYODIDE = Pin(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)

IDIOMORPH = Pin(
    "idiomorph", "0.8.0", "c2b48584153f0167b5c98cb815576338ccd82a97378e53fbf29d139dfd67207e"
)

LUCIDE = Pin(
    "lucide-static", "1.94.0", "87657154b89374c1d11842cfe2e86f128d5a0991ef28324e6442d8b1ec8fe124"
)

# Minifies at build time, on any platform. None of it is shipped.
ESBUILD = Pin(
    "esbuild-wasm", "0.28.2", "61594de12ce998652be2aa0ab72dda54bfa49407fb37ee3464468a2aac306baa"
)

WHEELS = (
    Pin(
        "numpy",
        "2.6.0",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
        "numpy",
    ),
    Pin(
        "panel",
        "1.12.0",
        "a35a1dd02da933fde36bc845fa4a456dc002867386df66233890087f2de1d4e1",
        "panel",
    ),
    Pin(
        "bokeh",
        "3.10.2",
        "511f0c3ecbd396012b65b677826c92ccfa4e951a25484da068fed46b1183b154",
        "panel",
    ),
    Pin(
        "param",
        "2.6.0",
        "57cb4d3134cee7f0d2c207ee9eb4bbfeef97a836dfbdd268b44fec75d9a81def",
        "param",
    ),
    Pin(
        "narwhals",
        "2.31.0",
        "0c24d825592f8dee23e9fc869d7a129456481f6e7708def3091d04f68efafde6",
        "panel",
    ),
    Pin(
        "jinja2",
        "3.1.6",
        "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67",
        "jinja2",
    ),
    Pin(
        "markupsafe",
        "3.0.4",
        "a8e9f292fcda89b324f2f5c91d13f1424a153e40fc2756f38ee23b15835ff300",
        "jinja2",
    ),
    Pin(
        "pyyaml",
        "6.0.5",
        "33a42822785818bfb7622680a044ac602ff6552c4fd42b126d6ffeee0829e041",
        "panel",
    ),
    Pin(
        "packaging",
        "26.4",
        "81383611a09c1bc0b08b76e0fd5829d7c6824c65b27a6aee339da133f4233ea2",
        "panel",
    ),
    Pin(
        "tqdm",
        "4.70.2",
        "5420da0446299e28e4ffacbf567e78f76c304202c830ce2d8333284137ec592e",
        "panel",
    ),
    Pin(
        "pyviz-comms",
        "3.0.6",
        "4eba6238cd4a7f4add2d11879ce55411785b7d38a7c5dba42c7a0826ca53e6c2",
        "panel",
    ),
    Pin(
        "typing-extensions",
        "4.16.0",
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
        "panel",
    ),
    Pin(
        "charset-normalizer",
        "3.5.3",
        "2e7fbd98443f28a5ed8004f0b058edcc4720a3d344adf007c0b7f1adbff2f59f",
        "charset_normalizer",
    ),
    Pin(
        "openpyxl",
        "3.1.5",
        "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2",
        "openpyxl",
    ),
    Pin(
        "et-xmlfile",
        "2.0.0",
        "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa",
        "openpyxl",
    ),
    Pin(
        "gacrux",
        "1.11.65",
        "9f65b32e78c4d7723ed7bdaeec8fec8a87b966b6680f2fe47048fdf35c5f1870",
        "gacrux",
    ),
    Pin(
        "networkx",
        "3.6.1",
        "d47fbf302e7d9cbbb9e2555a0d267983d2aa476bac30e90dfbe5669bd57f3762",
        "gacrux",
    ),
)
