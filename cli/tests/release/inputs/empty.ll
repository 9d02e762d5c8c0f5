; There is nothing to check here.
