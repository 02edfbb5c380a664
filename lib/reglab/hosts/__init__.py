"""Where figures and cards are shown: in Jupyter, in the lecture view and on the website."""
