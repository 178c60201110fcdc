"""Charts of scores, matrices and sweeps, as plotly figures or ECharts options."""
