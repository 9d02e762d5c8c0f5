//! Every processor's numbers.
//!
//! They are LLVM 22's, but for the LDS granule from gfx10.3 on: LLVM encodes sizes in steps of 512
//! bytes, while the hardware hands out 1,024 (RDNA 3 manual, Mesa).

use super::{Features as F, Generation, Processor};

impl Processor {
    const fn called(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    const fn with(mut self, mut features: &[F]) -> Self {
        while let [first, rest @ ..] = features {
            self.features = self.features.union(*first);
            features = rest;
        }
        self
    }

    const fn without(self, features: F) -> Self {
        Self { features: self.features.difference(features), ..self }
    }
}

const GFX6: Processor = Processor {
    name: "",
    generation: Generation::Gfx6,
    features: F::WAVE64,
    lds_per_group: 32768,
    lds_granule: 256,
    lds_banks: 32,
    max_waves: 10,
    max_user_sgprs: 16,
    vgprs_per_wave: 256,
    sgprs_per_wave: 104,
    vgprs_per_simd: 256,
    vgpr_granule: 4,
};

const GFX7: Processor =
    Processor { generation: Generation::Gfx7, lds_per_group: 65536, lds_granule: 512, ..GFX6 }
        .with(&[F::FLAT]);

const GFX8: Processor = Processor { generation: Generation::Gfx8, sgprs_per_wave: 102, ..GFX7 }
    .with(&[F::INSTS_16BIT, F::DS_PERMUTE, F::DPP, F::DPP_WAVE_SHIFTS]);

const GFX9: Processor =
    Processor { generation: Generation::Gfx9, ..GFX8 }.with(&[F::APERTURE_REGISTERS]);

/// The dot products of gfx906, which CDNA and most of gfx10 keep.
const FIRST_DOTS: &[F] = &[F::DOT1, F::DOT2, F::DOT7, F::DOT10];

const CDNA1: Processor = GFX9.with(FIRST_DOTS).with(&[F::MFMA, F::MFMA_GFX908]);

const CDNA2: Processor =
    Processor { max_waves: 8, vgprs_per_wave: 512, vgprs_per_simd: 512, vgpr_granule: 8, ..CDNA1 }
        .with(&[
            F::MFMA_GFX90A,
            F::SHARED_AGPRS,
            F::KERNARG_PRELOAD,
            F::PACKED_WORKITEM_IDS,
            F::DPP_ROW_SHARE,
        ]);

const CDNA3: Processor =
    CDNA2.with(&[F::MFMA_GFX940, F::ARCHITECTED_SCRATCH]).without(F::MFMA_GFX908);

const CDNA4: Processor = Processor { lds_per_group: 163_840, lds_granule: 1280, ..CDNA3 }.with(&[
    F::MFMA_GFX950,
    F::MFMA_FP8,
    F::FP8_CONVERSION,
    F::PERMLANE16_SWAP,
    F::PERMLANE32_SWAP,
    F::BITOP3,
    F::DOT12,
    F::DOT13,
]);

const RDNA1: Processor = Processor {
    generation: Generation::Gfx10,
    max_waves: 20,
    sgprs_per_wave: 106,
    vgprs_per_simd: 1024,
    vgpr_granule: 8,
    ..GFX9
}
.with(&[F::WAVE32, F::WGP, F::DPP8, F::DPP_ROW_SHARE, F::DPP_ROW_XMASK, F::PERMLANE16])
.without(F::DPP_WAVE_SHIFTS);

const RDNA2: Processor =
    Processor { lds_granule: 1024, max_waves: 16, vgpr_granule: 16, ..RDNA1.with(FIRST_DOTS) };

const RDNA3: Processor = Processor { generation: Generation::Gfx11, ..RDNA2 }
    .with(&[
        F::ARCHITECTED_SCRATCH,
        F::PACKED_WORKITEM_IDS,
        F::PERMLANE64,
        F::WMMA_GFX11,
        F::DOT8,
        F::DOT9,
        F::DOT12,
    ])
    .without(F::DOT1.union(F::DOT2));

const RDNA3_LARGE: Processor = Processor { vgprs_per_simd: 1536, vgpr_granule: 24, ..RDNA3 };

const RDNA4: Processor = Processor { generation: Generation::Gfx12, ..RDNA3_LARGE }
    .with(&[F::ARCHITECTED_SGPRS, F::SPLIT_BARRIERS, F::WMMA_GFX12, F::FP8_CONVERSION, F::DOT11])
    .without(F::WMMA_GFX11);

const GFX125X: Processor = Processor {
    lds_per_group: 327_680,
    lds_granule: 2048,
    max_user_sgprs: 32,
    vgprs_per_wave: 1024,
    vgprs_per_simd: 1024,
    vgpr_granule: 16,
    ..RDNA4
}
.with(&[
    F::KERNARG_PRELOAD,
    F::NAMED_BARRIERS,
    F::CLUSTERS,
    F::WMMA_GFX1250,
    F::PERMLANE16_SWAP,
    F::BITOP3,
])
.without(F::WAVE64.union(F::WGP).union(F::WMMA_GFX12))
.without(F::DOT9.union(F::DOT10).union(F::DOT11).union(F::DOT12));

pub(super) static PROCESSORS: &[Processor] = &[
    GFX6.called("gfx600"),
    GFX6.called("gfx601"),
    GFX6.called("gfx602"),
    GFX7.called("gfx700"),
    GFX7.called("gfx701"),
    Processor { lds_banks: 16, ..GFX7.called("gfx702") },
    Processor { lds_banks: 16, ..GFX7.called("gfx703") },
    GFX7.called("gfx704"),
    Processor { lds_banks: 16, ..GFX7.called("gfx705") },
    GFX8.called("gfx801"),
    Processor { sgprs_per_wave: 96, ..GFX8.called("gfx802") },
    GFX8.called("gfx803"),
    Processor { sgprs_per_wave: 96, ..GFX8.called("gfx805") },
    Processor { lds_banks: 16, ..GFX8.called("gfx810") },
    GFX9.called("gfx900"),
    GFX9.called("gfx902"),
    GFX9.called("gfx904"),
    GFX9.called("gfx906").with(FIRST_DOTS),
    CDNA1.called("gfx908"),
    GFX9.called("gfx909"),
    CDNA2.called("gfx90a"),
    GFX9.called("gfx90c"),
    CDNA3.called("gfx942").with(&[F::MFMA_XF32, F::MFMA_FP8, F::FP8_CONVERSION]),
    CDNA4.called("gfx950"),
    GFX9.called("gfx9-generic"),
    CDNA3.called("gfx9-4-generic"),
    RDNA1.called("gfx1010"),
    RDNA1.called("gfx1011").with(FIRST_DOTS),
    RDNA1.called("gfx1012").with(FIRST_DOTS),
    RDNA1.called("gfx1013"),
    RDNA1.called("gfx10-1-generic"),
    RDNA2.called("gfx1030"),
    RDNA2.called("gfx1031"),
    RDNA2.called("gfx1032"),
    RDNA2.called("gfx1033"),
    RDNA2.called("gfx1034"),
    RDNA2.called("gfx1035"),
    RDNA2.called("gfx1036"),
    RDNA2.called("gfx10-3-generic"),
    RDNA3_LARGE.called("gfx1100").with(&[F::PADDED_USER_SGPRS]),
    RDNA3_LARGE.called("gfx1101"),
    RDNA3.called("gfx1102").with(&[F::PADDED_USER_SGPRS]),
    RDNA3.called("gfx1103"),
    RDNA3.called("gfx1150"),
    RDNA3_LARGE.called("gfx1151"),
    RDNA3.called("gfx1152"),
    RDNA3.called("gfx1153"),
    RDNA3.called("gfx11-generic").with(&[F::PADDED_USER_SGPRS]),
    RDNA4.called("gfx1200"),
    RDNA4.called("gfx1201"),
    RDNA4.called("gfx12-generic"),
    GFX125X.called("gfx1250"),
    GFX125X.called("gfx1251"),
];

/// Older names. LLVM dropped gfx940 and gfx941, the early steppings of gfx942.
pub(super) static ALIASES: &[(&str, &str)] = &[
    ("tahiti", "gfx600"),
    ("pitcairn", "gfx601"),
    ("verde", "gfx601"),
    ("hainan", "gfx602"),
    ("oland", "gfx602"),
    ("kaveri", "gfx700"),
    ("hawaii", "gfx701"),
    ("kabini", "gfx703"),
    ("mullins", "gfx703"),
    ("bonaire", "gfx704"),
    ("carrizo", "gfx801"),
    ("iceland", "gfx802"),
    ("tonga", "gfx802"),
    ("fiji", "gfx803"),
    ("polaris10", "gfx803"),
    ("polaris11", "gfx803"),
    ("tongapro", "gfx805"),
    ("stoney", "gfx810"),
    ("gfx940", "gfx942"),
    ("gfx941", "gfx942"),
];
