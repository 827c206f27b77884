"""Home: what RoughLab is for, and the way to the rules."""

import streamlit as st

st.page_link("app_pages/data.py")
