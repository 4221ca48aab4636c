-- `spaced` is the function in `search.py`.
UPDATE search SET words = spaced(words) WHERE spaced(words) != words;
