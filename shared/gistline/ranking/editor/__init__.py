"""Reads each sentence as an editor would: is it the article's own, the news, and clear alone?"""
