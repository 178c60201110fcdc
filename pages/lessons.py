from commlab.ui.shell import begin_page

workspace = begin_page(__file__)
