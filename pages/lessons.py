"""Teach me, or my class."""

import streamlit as st

from commlab.ui import forms
from commlab.ui.lessons.exercise import show_exercise
from commlab.ui.lessons.lesson import show_lesson
from commlab.ui.lessons.topics import all_lessons
from commlab.ui.shell import begin_page

begin_page(__file__)
lessons = all_lessons()
titles = {key: f"{lesson.number}. {lesson.title}" for key, lesson in lessons.items()}
titles["exercise"] = "For the lecturer: an exercise sheet"

with (heading := st.container(horizontal=True, vertical_alignment="center")):
    chosen = forms.choice("Lesson", titles, "lesson", width=440, label_visibility="collapsed")
if chosen not in lessons:
    show_exercise()
elif show_lesson(lessons[chosen], chosen, heading):
    following = list(titles)[list(titles).index(chosen) + 1]
    st.button(f"Next: {titles[following]}", on_click=st.session_state.update, args=({"lesson": following},))
