// adder
module t(input a, output y);
endmodule
