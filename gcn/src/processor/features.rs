//! What sets processors apart.

bitflags::bitflags! {
    /// Capabilities that intrinsics and the ABI depend on. Intrinsics are named without
    /// `llvm.amdgcn.`, and the dot-product families are numbered as LLVM numbers them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Features: u64 {
        /// The flat address space.
        const FLAT = 1 << 0;
        /// Waves of 32 lanes.
        const WAVE32 = 1 << 1;
        /// Waves of 64 lanes.
        const WAVE64 = 1 << 2;
        /// A work-group can span the two compute units of a work-group processor.
        const WGP = 1 << 3;
        /// 16-bit arithmetic.
        const INSTS_16BIT = 1 << 4;
        /// The LDS and scratch apertures are in registers, not in memory.
        const APERTURE_REGISTERS = 1 << 5;
        /// Scratch needs no set-up SGPRs.
        const ARCHITECTED_SCRATCH = 1 << 6;
        /// Work-group ids arrive in trap registers, y and z as 16 bits each.
        const ARCHITECTED_SGPRS = 1 << 7;
        /// A wave32 kernel must start with at least 16 SGPRs set.
        const PADDED_USER_SGPRS = 1 << 8;
        /// Kernel arguments can arrive in SGPRs.
        const KERNARG_PRELOAD = 1 << 9;
        /// The three work-item ids share one VGPR.
        const PACKED_WORKITEM_IDS = 1 << 10;
        /// AGPRs and VGPRs come from one register file.
        const SHARED_AGPRS = 1 << 11;
        /// `s.barrier.signal` and `s.barrier.wait`.
        const SPLIT_BARRIERS = 1 << 12;
        /// Barriers for part of a work-group.
        const NAMED_BARRIERS = 1 << 13;
        /// Clusters of work-groups.
        const CLUSTERS = 1 << 14;
        /// `ds.permute` and `ds.bpermute`.
        const DS_PERMUTE = 1 << 15;
        /// `update.dpp` and `mov.dpp`.
        const DPP = 1 << 16;
        /// The DPP controls that shift or rotate a whole wave, and `row_bcast`.
        const DPP_WAVE_SHIFTS = 1 << 17;
        /// The DPP control `row_share`, or `row_newbcast`.
        const DPP_ROW_SHARE = 1 << 18;
        /// The DPP control `row_xmask`.
        const DPP_ROW_XMASK = 1 << 19;
        /// `mov.dpp8`.
        const DPP8 = 1 << 20;
        /// `permlane16` and `permlanex16`.
        const PERMLANE16 = 1 << 21;
        /// `permlane64`.
        const PERMLANE64 = 1 << 22;
        /// `permlane16.swap`.
        const PERMLANE16_SWAP = 1 << 23;
        /// `permlane32.swap`.
        const PERMLANE32_SWAP = 1 << 24;
        /// AGPRs and the first MFMA shapes.
        const MFMA = 1 << 25;
        /// The `f64` and `bf16.1k` MFMA shapes.
        const MFMA_GFX90A = 1 << 26;
        /// The MFMA shapes with 64-bit `i8` operands, and SMFMAC.
        const MFMA_GFX940 = 1 << 27;
        /// The MFMA shapes with 128-bit operands, and the scaled ones.
        const MFMA_GFX950 = 1 << 28;
        /// The `xf32` MFMA shapes.
        const MFMA_XF32 = 1 << 29;
        /// The `fp8` and `bf8` MFMA shapes.
        const MFMA_FP8 = 1 << 30;
        /// WMMA with each operand repeated in both halves of the wave.
        const WMMA_GFX11 = 1 << 31;
        /// WMMA of RDNA 4, with no repeated operands.
        const WMMA_GFX12 = 1 << 32;
        /// WMMA of gfx125x.
        const WMMA_GFX1250 = 1 << 33;
        /// Conversions to and from `fp8` and `bf8`.
        const FP8_CONVERSION = 1 << 34;
        /// `bitop3`.
        const BITOP3 = 1 << 35;
        /// `sdot4` and `sdot8`.
        const DOT1 = 1 << 36;
        /// `sdot2` and `udot2`.
        const DOT2 = 1 << 37;
        /// `udot4` and `udot8`.
        const DOT7 = 1 << 38;
        /// `sudot4` and `sudot8`.
        const DOT8 = 1 << 39;
        /// `fdot2.f16.f16` and `fdot2.bf16.bf16`.
        const DOT9 = 1 << 40;
        /// `fdot2`.
        const DOT10 = 1 << 41;
        /// `dot4.f32` on `fp8` and `bf8`.
        const DOT11 = 1 << 42;
        /// `fdot2.f32.bf16`.
        const DOT12 = 1 << 43;
        /// `fdot2c.f32.bf16`.
        const DOT13 = 1 << 44;
        /// Scratch is reached by scratch instructions even where it needs set-up SGPRs.
        const FLAT_SCRATCH = 1 << 45;
        /// The first `bf16` MFMA shapes and the one-block `i8` ones, which gfx942 dropped.
        const MFMA_GFX908 = 1 << 46;
    }
}

impl Features {
    /// The flag that `"target-features"` and `-mattr` know by this name, if it is modelled.
    pub(crate) fn from_llvm_name(name: &str) -> Option<Self> {
        Some(match name {
            "flat-address-space" => Self::FLAT,
            "16-bit-insts" => Self::INSTS_16BIT,
            "architected-flat-scratch" => Self::ARCHITECTED_SCRATCH,
            "architected-sgprs" => Self::ARCHITECTED_SGPRS,
            "user-sgpr-init16-bug" => Self::PADDED_USER_SGPRS,
            "kernarg-preload" => Self::KERNARG_PRELOAD,
            "packed-tid" => Self::PACKED_WORKITEM_IDS,
            "clusters" => Self::CLUSTERS,
            "dpp" => Self::DPP,
            "dpp8" => Self::DPP8,
            "permlane16-swap" => Self::PERMLANE16_SWAP,
            "permlane32-swap" => Self::PERMLANE32_SWAP,
            "mai-insts" => Self::MFMA,
            "gfx90a-insts" => Self::MFMA_GFX90A,
            "gfx940-insts" => Self::MFMA_GFX940,
            "gfx950-insts" => Self::MFMA_GFX950,
            "xf32-insts" => Self::MFMA_XF32,
            "fp8-insts" => Self::MFMA_FP8,
            "fp8-conversion-insts" => Self::FP8_CONVERSION,
            "bitop3-insts" => Self::BITOP3,
            "dot1-insts" => Self::DOT1,
            "dot2-insts" => Self::DOT2,
            "dot7-insts" => Self::DOT7,
            "dot8-insts" => Self::DOT8,
            "dot9-insts" => Self::DOT9,
            "dot10-insts" => Self::DOT10,
            "dot11-insts" => Self::DOT11,
            "dot12-insts" => Self::DOT12,
            "dot13-insts" => Self::DOT13,
            "enable-flat-scratch" => Self::FLAT_SCRATCH,
            _ => return None,
        })
    }
}
