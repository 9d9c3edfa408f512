"""A made-up conference whose areas and subtopics are known."""

import random

# An area's phrase and its words, then its subtopics' phrases and theirs.
AREAS = {
    ("protein folding", "amino residue enzyme peptide"): {
        "antibody design": "antigen epitope affinity",
        "ligand docking": "pocket pose drug",
    },
    ("speech recognition", "audio acoustic phoneme waveform"): {
        "speaker diarization": "meeting overlap voice",
        "keyword spotting": "wakeword microphone battery",
    },
    ("glacier retreat", "ice moraine meltwater snow"): {
        "calving fronts": "fjord iceberg terminus",
        "debris cover": "boulder sediment insulation",
    },
}
SIZES = {2025: (4, 24, 24), 2026: (40, 24, 16)}


def conference(years=SIZES):
    """Titles start with the area's initial and a number. Ada writes a quarter on speech."""
    chance = random.Random(0)
    papers = []
    for year in years:
        for ((area, shared), subtopics), size in zip(AREAS.items(), SIZES[year], strict=True):
            for number in range(size):
                subtopic, own = list(subtopics.items())[number % 2]
                words = chance.sample(shared.split(), 3) + chance.sample(own.split(), 2)
                name = f"{area[0].upper()}{len(papers)}"
                is_adas = area.startswith("speech") and number % 4 == 0
                papers.append(
                    {
                        "title": f"{name}: {subtopic} for {area}",
                        "abstract": f"In {name} we study {area} through {subtopic}: "
                        f"{', '.join(words)}. Extensive experiments favour the proposed method.",
                        "venue": "ICML",
                        "year": year,
                        "authors": [f"Writer Number{name}", *["Ada Example"] * is_adas],
                        "track": "Oral" if number == 3 else "Poster",
                    }
                )
    return papers
