"""The checkout's folder, for `editing.py`."""

from measuring import ROOT as ROOT
