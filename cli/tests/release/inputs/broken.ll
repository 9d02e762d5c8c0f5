define oops
