"""One engine for SBM and DC-SBM, with a fixed or a free number of groups."""
