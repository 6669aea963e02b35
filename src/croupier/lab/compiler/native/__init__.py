"""Compiles the general kernel to machine code with LLVM, through llvmlite."""
