"""The main screen: the search box and the three panes."""
